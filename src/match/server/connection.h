// The server's conversation with one client: the welcome, the level, commands in and snapshots out.
#pragma once

#include <optional>
#include <string_view>

#include "match/outbox.h"
#include "match/protocol.h"
#include "match/server/client_lead.h"
#include "match/server/command_queue.h"
#include "replication/snapshot_writer.h"

namespace sightline {

class Connection {
 public:
  /// `level` is the encoded level, and must outlive the connection.
  Connection(const Welcome& welcome, Bytes level, const TickLimits& limits);

  bool receive(Bytes payload, Tick now);

  /// Handles the protocol's own messages, and returns the game's one at a time.
  std::optional<Bytes> take_message();
  void send_message(Bytes message);

  /// Writes this tick's packets. A client that is still loading is sent no snapshot.
  void send(Tick now, const OwnerState& owner, std::span<const EntityId> visible, const EntityHistory& history,
            Outbox& outbox);

  CommandQueue& commands() { return commands_; }
  const ClientLead& lead() const { return lead_; }
  bool loaded() const { return loaded_; }
  bool synchronized() const { return synchronized_; }
  Seconds ping() const;
  /// Empty unless the client cannot be served.
  std::string_view failure() const { return failure_; }

 private:
  void feed_level();

  PlayerId player_;
  TickLimits limits_;
  Channel channel_;
  CommandQueue commands_;
  ClientLead lead_;
  SnapshotWriter snapshots_;
  Bytes unsent_level_;
  bool wants_level_ = false;
  bool loaded_ = false;
  bool synchronized_ = false;
  std::string_view failure_;
};

}  // namespace sightline
