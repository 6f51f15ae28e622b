#include "match/server/culling.h"

#include "geometry/parallel.h"
#include "match/quantize.h"

namespace sightline {

Result<Culling> Culling::create(const std::shared_ptr<const World>& world, const ServerSettings& settings) {
  SightSettings sight_settings = settings.sight;
  sight_settings.max_viewers = static_cast<std::uint32_t>(settings.max_players);
  sight_settings.max_targets = static_cast<std::uint32_t>(settings.max_players * kEntitiesPerPlayer);
  sight_settings.rays.body_height = settings.movement.height;
  Result<Sight> sight = Sight::create(world, sight_settings);
  if (!sight) return sight.error();

  std::vector<Movement> movements;
  while (movements.size() < std::max<std::size_t>(worker_count(settings.sight.jobs), 1)) {
    Result<Movement> movement = Movement::create(world, settings.movement);
    if (!movement) return movement.error();
    movements.push_back(*std::move(movement));
  }
  return Culling(*std::move(sight), std::move(movements), settings);
}

Culling::Culling(Sight sight, std::vector<Movement> movements, const ServerSettings& settings)
    : sight_(std::move(sight)),
      movements_(std::move(movements)),
      settings_(settings.sight),
      limits_(settings),
      trail_size_(static_cast<std::size_t>(limits_.trail) + 1),
      trails_(settings.max_players * kEntitiesPerPlayer * trail_size_),
      absence_(settings.max_players * kEntitiesPerPlayer, trail_size_),
      velocities_(absence_.size()) {
  viewers_.reserve(settings.max_players);
  targets_.reserve(absence_.size());
}

void Culling::begin_tick() {
  for (EntityId entity = 0; entity < absence_.size(); ++entity) {
    if (absence_[entity] == trail_size_) continue;
    ++absence_[entity];
    const std::span<Box> trail = trail_of(entity);
    std::shift_right(trail.begin(), trail.end(), 1);
    trail[0] = {};
  }
}

void Culling::set_bounds(EntityId entity, const Box& bounds, Vec3 velocity) {
  trail_of(entity)[0] = bounds;
  absence_[entity] = 0;
  velocities_[entity] = velocity;
}

void Culling::update(const Seats& seats, Tick now) {
  targets_.clear();
  for (EntityId entity = 0; entity < absence_.size(); ++entity) {
    if (absence_[entity] == trail_size_) continue;
    targets_.push_back({entity, trail_of(entity), index_of(player_of(entity)), velocities_[entity]});
  }
  viewers_.clear();
  for (const auto& seat : seats) {
    if (seat && (seat->status.character || settings_.method == SightMethod::kOff)) {
      viewers_.push_back({.id = static_cast<std::uint32_t>(index_of(seat->id))});
    }
  }
  if (settings_.method != SightMethod::kOff) {
    parallel_for(settings_.jobs, viewers_.size(), [&](std::size_t i, std::size_t worker) {
      describe(*seats[viewers_[i].id], now, viewers_[i], worker);
    });
  }
  // The ids are right by construction, and if they were not, nobody would be sent.
  sight_.update(viewers_, targets_, limits_.time(1));
}

void Culling::describe(Seat& seat, Tick now, Viewer& viewer, std::size_t worker) {
  PlayerStatus& status = seat.status;
  const Character& character = *status.character;
  viewer.eye = character.eye();
  status.trail = seat.connection.lead().trail();
  viewer.trail = static_cast<std::uint32_t>(status.trail);
  if (settings_.method == SightMethod::kRays) {
    viewer.body = movements_[worker].body(character);
    viewer.velocity = character.velocity;
    viewer.facing = Aim{status.aim.yaw, 0}.direction();
    viewer.ping = status.ping;
    return;
  }
  const auto needed = static_cast<int>(now - seat.connection.commands().last_run()) + seat.connection.lead().ticks();
  status.past_horizon = needed > limits_.horizon;
  status.horizon = std::min(needed, limits_.horizon);
  viewer.camera = status.camera = movements_[worker].eye_reach(character, status.horizon);
}

}  // namespace sightline
