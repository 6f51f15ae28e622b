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
  void set_bounds(EntityId entity, const Box& body, const Seat& seat);

  /// Also fills in each seat's camera and horizon.
  void update(const Seats& seats, Tick now);

  void set_mode(SightMode mode) { sight_.set_mode(settings_.mode = mode); }
  void set_override(PlayerId viewer, PlayerId target, Override choice);
  void set_occluders(std::span<const Occluder> occluders) { occluders_.assign(occluders.begin(), occluders.end()); }
  void set_smokes(std::span<const Smoke> smokes) { smokes_.assign(smokes.begin(), smokes.end()); }
  /// So that the next player in this seat inherits no override and no spectator.
  void forget(PlayerId player, const Seats& seats);

  SightCounts counts() const { return sight_.counts(); }
  Explanation explain(PlayerId viewer, PlayerId target) const;
  std::span<const EntityId> visible(PlayerId player) const {
    return sight_.visible(static_cast<std::uint32_t>(index_of(player)));
  }

 private:
  struct Entity {
    /// How many ticks ago it last existed, counted no further than the trail.
    std::size_t absence = 0;
    /// As it was then.
    Target target;
  };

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
  std::vector<Entity> entities_;
  /// By player.
  std::vector<Camera> cameras_;
  std::vector<Viewer> viewers_;
  std::vector<Target> targets_;
  std::vector<Occluder> occluders_;
  std::vector<Smoke> smokes_;
};

}  // namespace sightline
