// Messages that arrive once and in order, carried in numbered chunks by packets that may do neither.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "replication/ring.h"
#include "sightline/types.h"

namespace sightline {

struct ReliableLimits {
  static constexpr std::size_t kMessage = 0xFFFF;
  static constexpr std::size_t kChunk = 1024;
  /// One that leaves room for the first part of a snapshot.
  static constexpr std::size_t kSmallChunk = 200;
  /// Chunks in flight.
  static constexpr std::size_t kWindow = 256;
  /// Bytes waiting to be sent, or waiting to be taken.
  static constexpr std::size_t kBacklog = std::size_t{1} << 20;
};

class ReliableSender {
 public:
  struct Chunk {
    std::int64_t number = 0;
    Bytes bytes;
  };

  /// Queues a message made of a kind and a body. Returns false, and queues nothing, if that would pass a limit.
  bool send(std::uint8_t kind, Bytes body);
  std::size_t backlog() const { return waiting_.size() - taken_; }

  /// The next chunk to put in a packet: one unacknowledged for `patience`, or else a new one. There is none if that
  /// would be longer than `room`.
  std::optional<Chunk> next(Seconds now, Seconds patience, std::size_t room = ReliableLimits::kChunk);
  bool has_due(Seconds now, Seconds patience) const;
  void acknowledge(std::int64_t chunk);

 private:
  struct InFlight {
    std::vector<std::uint8_t> bytes;
    Seconds sent{0};
    bool acknowledged = false;
  };

  std::optional<std::int64_t> overdue(Seconds now, Seconds patience) const;
  bool can_cut() const { return backlog() > 0 && next_ - oldest_ < static_cast<std::int64_t>(ReliableLimits::kWindow); }

  std::vector<std::uint8_t> waiting_;
  std::size_t taken_ = 0;
  Ring<InFlight, ReliableLimits::kWindow> in_flight_;
  std::int64_t oldest_ = 0;
  std::int64_t next_ = 0;
};

class ReliableReceiver {
 public:
  struct Message {
    std::uint8_t kind = 0;
    Bytes body;
  };

  /// The first chunk that is still missing.
  std::int64_t expected() const { return expected_; }

  /// Returns false if there is no room for it yet, in which case it must not be acknowledged.
  bool accept(std::int64_t number, Bytes bytes);

  /// Its body is valid until the next call to accept().
  std::optional<Message> take();

 private:
  Ring<std::vector<std::uint8_t>, ReliableLimits::kWindow> early_;
  std::int64_t expected_ = 0;
  std::vector<std::uint8_t> stream_;
  std::size_t taken_ = 0;
};

}  // namespace sightline
