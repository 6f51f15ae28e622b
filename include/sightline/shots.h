// Rewinding bodies to what a shooter saw, and tracing shots against them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sightline/types.h"
#include "sightline/world.h"

namespace sightline {

/// A body as it is drawn and shot at.
struct Pose {
  Vec3 feet;
  float height = 0;
  Aim aim;
  /// Changes at each respawn or teleport. Poses of different lives are never blended.
  std::uint32_t life = 0;

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// What a client draws between two poses, and what the server rewinds to.
Pose blend(const Pose& from, const Pose& to, float fraction);

enum class BodyPart : std::uint8_t { kBody, kHead };

/// The body is a box of full width up to the neck, and the head a narrower box above it. Lengths are in metres.
struct Hitboxes {
  float body_width = 0.6F;
  float head_width = 0.3F;
  float head_height = 0.3F;

  /// The proportions above, for a character of this standing size.
  static Hitboxes for_body(float width, float height);
  Box box(const Pose& pose, BodyPart part) const;
};

struct Shot {
  PlayerId shooter{};
  Vec3 origin;
  /// Of length 1.
  Vec3 direction;
  /// When the shooter saw the others.
  Moment view;
  /// When it saw the scenery, which it predicts.
  Moment now;
};

struct Hit {
  PlayerId target{};
  BodyPart part = BodyPart::kBody;
  /// From the shot's origin, in metres.
  float distance = 0;
};

class PoseHistory {
 public:
  /// Holds `players` bodies, for the newest recorded tick and `ticks` before it.
  PoseHistory(std::size_t players, std::size_t ticks, const Hitboxes& hitboxes);

  /// A player who is not recorded on a tick did not exist on it. A player beyond the capacity is ignored.
  void record(Tick tick, PlayerId player, const Pose& pose);

  /// Ends the player's life between ticks, so that no shot hits it however far it is rewound.
  void retire(PlayerId player);

  std::optional<Pose> pose_at(PlayerId player, const Moment& moment) const;

  /// The nearest hitbox within `range` metres and before any wall. The shooter and lives that have ended are not hit.
  std::optional<Hit> trace(const World& world, const Shot& shot, float range) const;

 private:
  struct Entry {
    std::optional<Tick> tick;
    Pose pose;
  };

  std::size_t slot(PlayerId player, Tick tick) const;
  const Pose* find(PlayerId player, Tick tick) const;

  std::size_t length_;
  Hitboxes hitboxes_;
  std::vector<Entry> entries_;
  std::vector<std::optional<std::uint32_t>> current_life_;
};

}  // namespace sightline
