#include "match/server/connection.h"

#include "match/quantize.h"

namespace sightline {

Connection::Connection(const Welcome& welcome, Bytes level, const TickLimits& limits)
    : player_(welcome.player),
      limits_(limits),
      commands_(welcome.tick, limits.credit),
      lead_(limits),
      watch_(limits),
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
  if (has_commands && !watch_.admit(now)) return false;
  const bool is_valid = (!has_commands || packet.read(in, now)) && in.ok() && in.at_end();
  if (!is_valid) watch_.note_offence(Suspicion::Kind::kInvalid, now);
  if (!in.ok()) return false;

  for (const std::int64_t sequence : channel_.accept(header, limits_.time(now.count))) {
    snapshots_.acknowledge(sequence);
    scenery_.acknowledge(sequence);
  }
  if (!has_commands || !loaded_) {
    watch_.note_other_packet(header.sequence, now);
    return true;
  }
  if (!commands_.add(packet, now)) watch_.note_offence(Suspicion::Kind::kReplay, now);
  lead_.observe(packet, now);
  synchronized_ |= packet.synchronized;
  if (synchronized_) watch_.note_commands(header.sequence, packet.newest_command, packet.newest_snapshot, now);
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

void Connection::send(const Snapshot& snapshot, Outbox& outbox) {
  const Seconds time = limits_.time(snapshot.tick.count);
  feed_level();
  if (loaded_) {
    snapshots_.begin(snapshot.tick, snapshot.owner, snapshot.visible, lead_.trail());
    for (bool first = true; !snapshots_.finished(); first = false) {
      const auto carry = first ? Channel::Chunk::kIfSmall : Channel::Chunk::kLeaveOut;
      outbox.add(player_, channel_, time, carry, [&](BitWriter& out, std::int64_t sequence) {
        out.put_flag(true);
        if (first) {
          scenery_.write(out, sequence, snapshot.scenery, snapshot.near);
        } else {
          out.put_flag(false);
        }
        snapshots_.write_part(out, sequence, snapshot.history);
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
