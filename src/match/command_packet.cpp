#include "match/command_packet.h"

#include "replication/snapshot_format.h"

namespace sightline {
namespace {

constexpr float kAngleQuantum = 2 * kPi / 65536;
constexpr int kQuarterTurn = 65536 / 4;
constexpr int kCountBits = 5;
static_assert(CommandPacket::kMaxCommands == 1 << kCountBits);

// Move (2), buttons, yaw and pitch.
using CommandFields = Fields<5>;
constexpr FieldOrders<5> kCommandOrders{4, 4, 0, 8, 6};

CommandFields fields_of(const PlayerCommand& command) {
  const int buttons = (command.move.jump ? 1 : 0) | (command.move.crouch ? 2 : 0);
  return {command.move.move_x, command.move.move_z, buttons, command.yaw, command.pitch};
}

PlayerCommand command_of(const CommandFields& fields) {
  return {{static_cast<std::int8_t>(fields[0]), static_cast<std::int8_t>(fields[1]), (fields[2] & 1) != 0,
           (fields[2] & 2) != 0},
          static_cast<std::int16_t>(fields[3]),
          static_cast<std::int16_t>(std::clamp(fields[4], -kQuarterTurn, kQuarterTurn))};
}

void put_fraction(BitWriter& out, float fraction) { out.put(static_cast<std::uint64_t>(fraction * kFractionSteps), 8); }
float get_fraction(BitReader& in) { return static_cast<float>(in.get(8)) / kFractionSteps; }

void write_trigger(BitWriter& out, const Trigger& trigger, Tick tick) {
  out.put_small(static_cast<std::uint32_t>(std::clamp<std::int64_t>(tick - trigger.view.from, 0, 1023)), 4);
  out.put_small(static_cast<std::uint32_t>(trigger.view.to - trigger.view.from), 1);
  put_fraction(out, trigger.view.fraction);
  put_fraction(out, trigger.eye_fraction);
}

Trigger read_trigger(BitReader& in, Tick tick) {
  const Tick from = tick - in.get_small(4);
  const std::uint32_t span = in.get_small(1);
  if (span > kMaxMomentSpan) in.fail();
  return {{from, from + span, get_fraction(in)}, get_fraction(in)};
}

}  // namespace

void PlayerCommand::set_aim(Aim aim) {
  const auto steps = [](float angle) {
    return std::isfinite(angle) ? std::lround(std::remainder(angle, 2 * kPi) / kAngleQuantum) : 0;
  };
  yaw = static_cast<std::int16_t>(steps(aim.yaw));
  pitch = static_cast<std::int16_t>(steps(std::clamp(aim.pitch, -kPi / 2, kPi / 2)));
}

Aim PlayerCommand::aim() const {
  return {static_cast<float>(yaw) * kAngleQuantum, static_cast<float>(pitch) * kAngleQuantum};
}

void CommandPacket::write(BitWriter& out) const {
  out.put(static_cast<std::uint64_t>(newest_command.count), 16);
  out.put(static_cast<std::uint64_t>(newest_snapshot.count), 16);
  out.put(static_cast<std::uint64_t>(trail), SnapshotLimits::kTrailBits);
  out.put_flag(synchronized);
  out.put(static_cast<std::uint64_t>(count - 1), kCountBits);
  CommandFields base{};
  for (int i = 0; i < count; ++i) {
    const CommandFields fields = fields_of(commands[i]);
    write_fields(out, fields, base, kCommandOrders);
    base = fields;
    if (out.put_flag(commands[i].trigger.has_value())) write_trigger(out, *commands[i].trigger, newest_command - i);
  }
}

void CommandPacket::read(BitReader& in, Tick near) {
  newest_command = {widen_counter(in.get(16), near.count)};
  newest_snapshot = {widen_counter(in.get(16), near.count)};
  trail = static_cast<int>(in.get(SnapshotLimits::kTrailBits));
  synchronized = in.get_flag();
  count = static_cast<int>(in.get(kCountBits)) + 1;
  CommandFields fields{};
  for (int i = 0; i < count; ++i) {
    fields = read_fields(in, fields, kCommandOrders);
    commands[i] = command_of(fields);
    if (in.get_flag()) commands[i].trigger = read_trigger(in, newest_command - i);
  }
}

}  // namespace sightline
