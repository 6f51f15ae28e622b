// Who may see whom.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "sightline/jobs.h"
#include "sightline/result.h"
#include "sightline/types.h"
#include "sightline/world.h"

namespace sightline {

enum class SightMethod : std::uint8_t {
  /// A target is withheld only when it is proved that no part of it can be seen from anywhere the camera can be.
  kProof,
  /// A target is sent when one of a few rays reaches it. It can be late, and is here as the baseline.
  kRays,
  /// Everyone is sent.
  kOff,
};

/// An engine's own ray test, for the ray method. With a job system it is called from several threads at once.
class RayCaster {
 public:
  virtual ~RayCaster() = default;
  virtual bool blocked(Vec3 from, Vec3 to) const = 0;
};

/// Lengths are in studs, where a stud is a fifth of `body_height`.
struct RaySettings {
  /// In metres.
  float body_height = 1.8F;
  /// A moving viewer also looks from this far ahead, and a still one from this far to each side.
  float peek = 2;
  /// Studs a second above which a viewer is moving.
  float moving_speed = 1;
  /// Studs a second. Faster bodies are predicted at this speed.
  float max_speed = 60;
  /// Bodies are predicted ahead by the viewer's ping, one tick and this margin, up to `max_lookahead`.
  Milliseconds lookahead_margin{50};
  Milliseconds max_lookahead{250};
  /// How long a target is still sent after the last ray reached it.
  Milliseconds hold{150};
  /// Whether the bodies of other targets block rays.
  bool bodies_block = false;
  /// Replaces the world's own ray test. It must outlive the Sight.
  const RayCaster* caster = nullptr;
};

struct SightSettings {
  SightMethod method = SightMethod::kProof;
  /// Ids run from zero to below these. Memory grows with their product.
  std::uint32_t max_viewers = 64;
  std::uint32_t max_targets = 128;
  RaySettings rays;
  /// Spreads the viewers over threads, which never changes a result. It must outlive the Sight.
  JobSystem* jobs = nullptr;
};

struct Viewer {
  std::uint32_t id = 0;
  /// Where the camera is now.
  Vec3 eye;
  /// Everywhere that the camera can be while this answer is in use. It must get there from `eye` without leaving
  /// this or passing through anything solid.
  Reach camera;
  /// How many of a target's earlier bounds this viewer may still draw.
  std::uint32_t trail = 0;

  /// For the ray method only.
  Box body;
  Vec3 velocity;
  Vec3 facing;
  Seconds ping{0};
};

struct Target {
  std::uint32_t id = 0;
  /// Its bounds now, then in each earlier update. A box is empty if the target did not exist then.
  std::span<const Box> bounds;
  /// The viewer whose own body this is, and who is never told of it.
  std::optional<std::uint32_t> owner;
  /// For the ray method only.
  Vec3 velocity;
};

class Sight {
 public:
  static Result<Sight> create(std::shared_ptr<const World> world, const SightSettings& settings);
  Sight(Sight&&) noexcept;
  Sight& operator=(Sight&&) noexcept;
  ~Sight();

  /// Answers for every pair, `elapsed` after the last update. If an id is out of range or repeated, nobody is visible.
  std::optional<Error> update(std::span<const Viewer> viewers, std::span<const Target> targets, Seconds elapsed);

  /// The ids of the targets that this viewer may see, ascending. It is empty for a viewer that was not in the update.
  std::span<const std::uint32_t> visible(std::uint32_t viewer) const;

 private:
  struct State;
  explicit Sight(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace sightline
