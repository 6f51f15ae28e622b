#include "replication/reliable_stream.h"

#include <algorithm>

#include "geometry/byte_io.h"

namespace sightline {
namespace {

void drop_taken(std::vector<std::uint8_t>& bytes, std::size_t& taken) {
  bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(taken));
  taken = 0;
}

}  // namespace

bool ReliableSender::send(std::uint8_t kind, Bytes body) {
  if (body.size() > ReliableLimits::kMessage || backlog() + body.size() > ReliableLimits::kBacklog) return false;
  drop_taken(waiting_, taken_);
  ByteWriter out(waiting_);
  out.put(kind);
  out.put(static_cast<std::uint16_t>(body.size()));
  out.put_bytes(body);
  return true;
}

std::optional<std::int64_t> ReliableSender::overdue(Seconds now, Seconds patience) const {
  for (std::int64_t number = oldest_; number < next_; ++number) {
    const InFlight& chunk = *in_flight_.find(number);
    if (!chunk.acknowledged && now - chunk.sent >= patience) return number;
  }
  return std::nullopt;
}

bool ReliableSender::has_due(Seconds now, Seconds patience) const { return can_cut() || overdue(now, patience); }

std::optional<ReliableSender::Chunk> ReliableSender::next(Seconds now, Seconds patience, std::size_t room) {
  std::optional<std::int64_t> number = overdue(now, patience);
  if (!number && !can_cut()) return std::nullopt;
  if ((number ? in_flight_.find(*number)->bytes.size() : std::min(backlog(), ReliableLimits::kChunk)) > room)
    return std::nullopt;
  if (!number) {
    number = next_++;
    const Bytes bytes = Bytes(waiting_).subspan(taken_, std::min(backlog(), ReliableLimits::kChunk));
    taken_ += bytes.size();
    InFlight& fresh = in_flight_.claim(*number);
    fresh.bytes.assign(bytes.begin(), bytes.end());
    fresh.acknowledged = false;
  }
  InFlight& chunk = *in_flight_.find(*number);
  chunk.sent = now;
  return Chunk{*number, chunk.bytes};
}

void ReliableSender::acknowledge(std::int64_t chunk) {
  if (InFlight* found = in_flight_.find(chunk)) found->acknowledged = true;
  while (oldest_ < next_ && in_flight_.find(oldest_)->acknowledged) ++oldest_;
}

bool ReliableReceiver::accept(std::int64_t number, Bytes bytes) {
  if (number < expected_) return true;
  drop_taken(stream_, taken_);
  if (number - expected_ >= static_cast<std::int64_t>(ReliableLimits::kWindow) ||
      stream_.size() > ReliableLimits::kBacklog) {
    return false;
  }
  early_.claim(number).assign(bytes.begin(), bytes.end());
  for (; const std::vector<std::uint8_t>* chunk = early_.find(expected_); ++expected_) {
    stream_.insert(stream_.end(), chunk->begin(), chunk->end());
  }
  return true;
}

std::optional<ReliableReceiver::Message> ReliableReceiver::take() {
  ByteReader in(Bytes(stream_).subspan(taken_));
  const Message message{in.get<std::uint8_t>(), in.get_bytes(in.get<std::uint16_t>())};
  if (!in.ok()) return std::nullopt;
  taken_ = stream_.size() - in.rest().size();
  return message;
}

}  // namespace sightline
