// A match on a UDP socket.
#pragma once

#include <memory>

#include "game/host.h"
#include "sightline/udp.h"
#include "tools/dedicated/metrics.h"
#include "tools/stage.h"

namespace sightline::tools {

class DedicatedServer : private DatagramSink {
 public:
  /// The settings' movement, spawns and address are taken from the stage and the socket.
  static Result<std::unique_ptr<DedicatedServer>> start(const Stage& stage, std::unique_ptr<UdpSocket> socket,
                                                        game::HostSettings settings);
  /// Tells the clients.
  ~DedicatedServer() override;

  /// Reads the socket and runs one tick. The caller keeps time.
  void tick();

  Address address() const { return socket_->address(); }
  game::Host& host() { return *host_; }
  const ServerTotals& totals() const { return totals_; }

 private:
  explicit DedicatedServer(std::unique_ptr<UdpSocket> socket) : socket_(std::move(socket)) {}
  void send(const Address& to, Bytes datagram) override;

  std::unique_ptr<UdpSocket> socket_;
  std::unique_ptr<game::Host> host_;
  ServerTotals totals_;
};

}  // namespace sightline::tools
