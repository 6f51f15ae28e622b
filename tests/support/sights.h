// Sight by itself, with no match around it.
#pragma once

#include "sightline/sight.h"
#include "tests/support/levels.h"

namespace sightline {

/// Facing each other across x = 0.
inline constexpr Vec3 kWest{-5, 0.01F, 0};
inline constexpr Vec3 kEast{5, 0.01F, 0};
inline constexpr Box kScreen{{0, 0, -20}, {0.2F, 10, 20}};

constexpr Box body_at(Vec3 feet) { return Box::standing(feet, 0.6F, 1.8F); }

inline Camera camera_at(Vec3 feet, float reach = 0.5F) {
  const Vec3 eye = feet + Vec3{0, 1.65F, 0};
  return {eye, Box{eye, eye}.grown(reach)};
}

/// Players who are each a viewer and a target with the same id. A test changes what it likes, and then calls update().
struct Lineup {
  static constexpr Seconds kTick{1.0 / 60};

  Lineup(Level level, std::initializer_list<Vec3> places, const SightSettings& settings = {})
      : sight(must(Sight::create(baked(std::move(level), settings.method == SightMethod::kProof), settings))) {
    for (const Vec3 feet : places) add(feet);
  }

  void add(Vec3 feet) {
    const auto id = static_cast<std::uint32_t>(viewers.size());
    viewers.push_back({.id = id, .trail = 2, .horizon = Milliseconds{170}, .facing = {1, 0, 0}});
    targets.push_back({.id = id, .body_of = id});
    cameras.emplace_back();
    bounds.emplace_back();
    move(id, feet);
  }

  void move(std::uint32_t id, Vec3 feet) {
    cameras[id] = {camera_at(feet)};
    bounds[id] = {body_at(feet)};
    viewers[id].body = body_at(feet);
  }

  /// Returns whether player 0 is then sent player 1.
  bool update(int ticks = 1) {
    for (std::size_t i = 0; i < viewers.size(); ++i) viewers[i].cameras = cameras[i];
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i].bounds = bounds[i];
    for (int tick = 0; tick < ticks; ++tick) EXPECT_FALSE(sight.update({viewers, targets, occluders, smokes}, kTick));
    return std::ranges::binary_search(sight.visible(0), 1U);
  }

  /// For long enough that nothing is remembered of earlier ticks.
  bool settle() { return update(20); }
  Explanation::Reason reason() const { return sight.explain(0, 1).reason; }

  Sight sight;
  std::vector<Viewer> viewers;
  std::vector<Target> targets;
  std::vector<std::vector<Camera>> cameras;
  std::vector<std::vector<Box>> bounds;
  std::vector<Occluder> occluders;
  std::vector<Smoke> smokes;
};

}  // namespace sightline
