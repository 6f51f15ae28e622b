#include "match/protocol.h"

#include <array>

#include "geometry/byte_io.h"
#include "sightline/server.h"

namespace sightline {
namespace {

using M = MovementSettings;
constexpr std::array kMovementFields{
    &M::width,          &M::height,         &M::crouched_height, &M::eye_height,       &M::speed,
    &M::crouched_speed, &M::acceleration,   &M::braking,         &M::air_acceleration, &M::crouch_rate,
    &M::gravity,        &M::max_fall_speed, &M::jump_height,     &M::step_height,      &M::max_slope};
static_assert(sizeof(M) == sizeof(int) + kMovementFields.size() * sizeof(float), "a setting is missing from the wire");

// Far more than any uptime, and far from overflowing.
constexpr std::int64_t kMaxTick = std::int64_t{1} << 40;

}  // namespace

std::vector<std::uint8_t> Welcome::encode() const {
  std::vector<std::uint8_t> bytes;
  ByteWriter out(bytes);
  out.put(kProtocolVersion);
  out.put(player);
  out.put(max_players);
  out.put(level_fingerprint);
  out.put(level_size);
  out.put(tick.count);
  out.put(static_cast<std::uint16_t>(movement.tick_rate));
  for (const auto field : kMovementFields) out.put(movement.*field);
  return bytes;
}

Result<Welcome> Welcome::decode(Bytes bytes) {
  ByteReader in(bytes);
  if (const auto version = in.get<std::uint16_t>(); version != kProtocolVersion) {
    return Error{"the server speaks protocol version " + std::to_string(version) + " and this client speaks " +
                 std::to_string(kProtocolVersion) + "; use the same release on both"};
  }
  Welcome welcome{in.get<PlayerId>(), in.get<std::uint16_t>(), in.get<std::uint64_t>(), in.get<std::uint32_t>(),
                  Tick{in.get<std::int64_t>()}};
  welcome.movement.tick_rate = in.get<std::uint16_t>();
  for (const auto field : kMovementFields) welcome.movement.*field = in.get<float>();
  if (!in.ok() || welcome.max_players > ServerSettings::kPlayerLimit ||
      index_of(welcome.player) >= welcome.max_players || welcome.tick.count < 0 || welcome.tick.count > kMaxTick) {
    return Error{"the server's welcome is damaged"};
  }
  if (welcome.level_size > kMaxLevelBytes) {
    return Error{"the server's level is " + std::to_string(welcome.level_size >> 20) + " MiB; the limit is " +
                 std::to_string(kMaxLevelBytes >> 20)};
  }
  if (auto error = welcome.movement.check()) return Error{"from the server, " + error->message};
  return welcome;
}

}  // namespace sightline
