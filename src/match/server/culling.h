// Puts the match's question to Sight: where can each camera be, and where can each body be drawn?
#pragma once

#include <vector>

#include "match/server/seat.h"

namespace sightline {

class Culling {
 public:
  static Result<Culling> create(const std::shared_ptr<const World>& world, const ServerSettings& settings);

  /// Call on every tick, and then set_bounds() for each entity that exists on it.
  void begin_tick();
  void set_bounds(EntityId entity, const Box& bounds, Vec3 velocity);

  /// Also fills in each seat's camera and horizon.
  void update(const Seats& seats, Tick now);

  /// A dead player has no camera, and sees nobody unless culling is off.
  std::span<const EntityId> visible(PlayerId player) const {
    return sight_.visible(static_cast<std::uint32_t>(index_of(player)));
  }

 private:
  Culling(Sight sight, std::vector<Movement> movements, const ServerSettings& settings);

  std::span<Box> trail_of(EntityId entity) { return std::span(trails_).subspan(entity * trail_size_, trail_size_); }
  void describe(Seat& seat, Tick now, Viewer& viewer, std::size_t worker);

  Sight sight_;
  /// One for each worker.
  std::vector<Movement> movements_;
  SightSettings settings_;
  TickLimits limits_;
  std::size_t trail_size_;
  /// For each entity, its bounds on this tick and on those before.
  std::vector<Box> trails_;
  /// For each entity, how many ticks ago it last existed, counted no further than the trail.
  std::vector<std::size_t> absence_;
  std::vector<Vec3> velocities_;
  std::vector<Viewer> viewers_;
  std::vector<Target> targets_;
};

}  // namespace sightline
