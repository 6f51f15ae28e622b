#include "match/server/connection.h"

#include "match/quantize.h"

namespace sightline {

Connection::Connection(const Welcome& welcome, Bytes level, const TickLimits& limits)
    : player_(welcome.player),
      limits_(limits),
      commands_(welcome.tick, limits.credit),
      lead_(limits),
      snapshots_(welcome.max_players * kEntitiesPerPlayer),
      unsent_level_(level) {
  channel_.outgoing().send(kWelcome, welcome.encode());
}

bool Connection::receive(Bytes payload, Tick now) {
  BitReader in(payload);
  Channel::Header header;
  if (!channel_.read_header(in, header)) return false;
  CommandPacket packet;
  const bool has_commands = in.get_flag();
  if (has_commands) packet.read(in, now);
  if (!in.ok()) return false;

  for (const std::int64_t sequence : channel_.accept(header, limits_.time(now.count))) snapshots_.acknowledge(sequence);
  if (has_commands && loaded_) {
    commands_.add(packet, now);
    lead_.observe(packet, now);
    synchronized_ |= packet.synchronized;
  }
  return true;
}

std::optional<Bytes> Connection::take_message() {
  while (const std::optional<ReliableReceiver::Message> message = channel_.incoming().take()) {
    switch (message->kind) {
      case kGameMessage: return message->body;
      case kLevelRequest: wants_level_ = true; break;
      case kLoaded: loaded_ = true; break;
      default: failure_ = "the client sent a message of an unknown kind";
    }
  }
  return std::nullopt;
}

void Connection::send_message(Bytes message) {
  if (!channel_.outgoing().send(kGameMessage, message)) failure_ = "the client is over 1 MiB behind on its messages";
}

// A piece at a time, so that a download costs each client a few kilobytes of memory and not a copy of the level.
void Connection::feed_level() {
  constexpr std::size_t kPieceSize = 32 << 10;
  if (!wants_level_ || unsent_level_.empty() || channel_.outgoing().backlog() > kPieceSize) return;
  const Bytes piece = unsent_level_.first(std::min(kPieceSize, unsent_level_.size()));
  channel_.outgoing().send(kLevelPiece, piece);
  unsent_level_ = unsent_level_.subspan(piece.size());
}

void Connection::send(Tick now, const OwnerState& owner, std::span<const EntityId> visible,
                      const EntityHistory& history, Outbox& outbox) {
  const Seconds time = limits_.time(now.count);
  feed_level();
  if (loaded_) {
    snapshots_.begin(now, owner, visible, lead_.trail());
    for (auto carry = Channel::Chunk::kIfDue; !snapshots_.finished(); carry = Channel::Chunk::kLeaveOut) {
      outbox.add(player_, channel_, time, carry, [&](BitWriter& out, std::int64_t sequence) {
        out.put_flag(true);
        snapshots_.write_part(out, sequence, history);
      });
    }
  } else {
    outbox.add_bare(player_, channel_, time);
  }
  outbox.flush_reliable(player_, channel_, time);
}

// Arrivals are timed by the last tick before them, which on average cancels the client's wait for its next frame.
Seconds Connection::ping() const { return channel_.round_trip().value_or(Seconds{0}); }

}  // namespace sightline
