#include "tools/simulator/props.h"

#include "geometry/polygon.h"

namespace sightline::tools {
namespace {

constexpr std::size_t kMaxDoors = 12;
constexpr float kDoorSpacing = 8;
constexpr float kDoorOpensWithin = 3.5F;
constexpr float kDoorSeconds = 0.3F;

constexpr std::size_t kSmokes = 3;
constexpr float kSmokeRadius = 4.5F;
// Ages, in seconds.
constexpr float kSmokeGrown = 1;
constexpr float kSmokeThins = 7;
constexpr float kSmokeGone = 9;

// The rectangle that closes the passage at this place, if that is narrow and has a roof. Travel is along `axis`.
std::optional<Box> section_at(const World& world, Vec3 place, int axis) {
  constexpr float kFurthest = 3.5F;
  Box section{place, place};
  for (const int across : {1, 2 - axis}) {
    for (const float sign : {-1.0F, 1.0F}) {
      const Vec3 end = place + unit_axis<float>(across) * (sign * kFurthest);
      const std::optional<float> hit = world.raycast(place, end, Blocks::kSight);
      if (!hit) return std::nullopt;
      section.add(lerp(place, end, *hit));
    }
  }
  return section;
}

std::optional<Box> doorway_at(const World& world, Vec3 place) {
  for (const int axis : {0, 2}) {
    const Vec3 step = unit_axis<float>(axis) * 1.5F;
    const std::optional<Box> section = section_at(world, place, axis);
    if (!section || world.raycast(place - step, place + step, Blocks::kEverything)) continue;
    if (!section_at(world, place + step, axis) || !section_at(world, place - step, axis)) return section->grown(0.05F);
  }
  return std::nullopt;
}

}  // namespace

Props::Props(const Stage& stage, std::uint64_t seed) : random_(seed, ~std::uint64_t{1}), smokes_(kSmokes) {
  for (std::size_t i = 0; i < kSmokes; ++i) smoke_ages_.push_back(-kSmokeGone * static_cast<float>(i) / kSmokes);
  const auto offer = [&](Vec3 feet) {
    const Vec3 place = feet + Vec3{0, stage.movement.height / 2, 0};
    const auto is_near = [&](const Doorway& other) { return length(other.shut.center() - place) < kDoorSpacing; };
    if (doorways_.size() == kMaxDoors || std::any_of(doorways_.begin(), doorways_.end(), is_near)) return;
    if (const std::optional<Box> doorway = doorway_at(*stage.world, place)) doorways_.push_back({*doorway});
  };
  constexpr int kRoutes = 64;
  constexpr float kStride = 0.25F;
  for (int attempt = 0; attempt < kRoutes && stage.navigation; ++attempt) {
    const auto route = stage.navigation->roam(stage.spawns[random_.below(stage.spawns.size())].feet, random_);
    for (std::size_t i = 1; i < route.size(); ++i) {
      const int steps = 1 + static_cast<int>(length(route[i].feet - route[i - 1].feet) / kStride);
      for (int step = 0; step < steps; ++step)
        offer(lerp(route[i - 1].feet, route[i].feet, static_cast<float>(step) / static_cast<float>(steps)));
    }
  }
}

void Props::update(Server& server) {
  std::vector<Vec3> players;
  for (std::size_t i = 0; i < server.settings().max_players; ++i) {
    const PlayerStatus* status = server.status(player_at(i));
    if (status != nullptr && status->character) players.push_back(status->character->eye());
  }
  const float dt = 1 / static_cast<float>(server.settings().movement.tick_rate);
  move_doors(players, dt);
  move_smoke(players, dt);
  server.set_occluders(doors_);
  server.set_smokes(smokes_);
}

// Clients are taken to draw doors as they draw players, in the past, so a door need declare no speed.
void Props::move_doors(const std::vector<Vec3>& players, float dt) {
  doors_.clear();
  for (auto& [shut, openness] : doorways_) {
    const Vec3 center = shut.center();
    const bool wanted =
        std::any_of(players.begin(), players.end(), [&](Vec3 eye) { return length(eye - center) < kDoorOpensWithin; });
    openness = std::clamp(openness + (wanted ? dt : -dt) / kDoorSeconds, 0.0F, 1.0F);
    doors_.push_back({center + Vec3{0, shut.size().y * openness, 0}, openness < 1 ? shut.size() : Vec3{}});
  }
}

void Props::move_smoke(const std::vector<Vec3>& players, float dt) {
  for (std::size_t i = 0; i < kSmokes; ++i) {
    float& age = smoke_ages_[i];
    Smoke& smoke = smokes_[i];
    if (age <= 0 && !players.empty()) smoke.center = players[random_.below(players.size())];
    age = age < kSmokeGone ? age + dt : 0;
    smoke.radius = kSmokeRadius * std::clamp(age / kSmokeGrown, 0.0F, 1.0F);
    smoke.visibility =
        Smoke{}.visibility + 2 * kSmokeRadius * std::max(0.0F, (age - kSmokeThins) / (kSmokeGone - kSmokeThins));
  }
}

}  // namespace sightline::tools
