// Who is in which trigger, and the fixtures that this holds open.
#pragma once

#include "match/server/seat.h"

namespace sightline {

class Triggers {
 public:
  Triggers() { held_.reserve(64); }

  /// Adds an event for each trigger that the player has entered or left. `touched` is ascending.
  static void update(Seat& seat, std::span<const FixtureId> touched, Tick tick, std::vector<ServerEvent>& events);

  /// Call on every tick, after the commands have run.
  void work_fixtures(const Seats& seats, Scenery& scenery, Tick now, const TickLimits& limits);

 private:
  struct Held {
    FixtureId fixture{};
    /// When it is told to shut, and how long after that it begins to.
    Tick until;
    int delay = 0;
  };

  std::vector<Held> held_;
};

}  // namespace sightline
