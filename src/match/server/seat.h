// One connected player, as the parts of the server share it.
#pragma once

#include <memory>
#include <vector>

#include "match/server/connection.h"

namespace sightline {

struct Seat {
  PlayerId id{};
  Connection connection;
  PlayerStatus status;
  /// Where the eye was before the last command. A shot leaves from between there and where it is now.
  Vec3 previous_eye;
  Tick blind_from;
  Tick blind_until;
  bool announced = false;
  bool failure_announced = false;
  std::vector<PlayerId> sent;
};

/// By player id. An empty seat is null.
using Seats = std::vector<std::unique_ptr<Seat>>;

}  // namespace sightline
