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
  /// Until this tick its camera may be trailing a correction.
  Tick corrected_until;
  /// The counts go on from life to life, so that a client can tell which it has played.
  std::array<std::uint8_t, kEffects> effects{};
  /// Those that it is in, ascending.
  std::vector<FixtureId> triggers;
  Tick blind_from;
  Tick blind_until;
  bool announced = false;
  bool failure_announced = false;
  std::vector<PlayerId> sent;
};

inline bool has_body(const PlayerStatus& status) {
  const std::optional<Character>& character = status.character;
  return character && !character->permitted.has(Mode::kSpectate) && character->mode != Mode::kSpectate;
}

/// By player id. An empty seat is null.
using Seats = std::vector<std::unique_ptr<Seat>>;

}  // namespace sightline
