// What hides prediction's second thoughts from the player.
#pragma once

#include "sightline/client.h"

namespace sightline {

/// How far the camera is behind a correction.
class CorrectionFade {
 public:
  /// The predicted eye has just jumped by `change`.
  void add(Vec3 change, const MovementSettings& settings);
  void clear() { offset_ = {}; }

  /// Call once a frame. The offset is cut short of any solid, which the camera must not pass.
  Vec3 advance(Seconds elapsed, Vec3 eye, const Scenery& scenery, const Moment& moment);

 private:
  Vec3 offset_;
  Seconds left_{0};
};

/// Plays each effect once. A replay may move an effect to another tick, but it does not change how many there have
/// been.
class EffectPlayer {
 public:
  explicit EffectPlayer(int tick_rate) : patience_(tick_rate / 2) {}

  /// Adds those that the character, as predicted for `tick`, has had and that have not been played.
  void advance(const Character& character, Tick tick, std::vector<Effect>& effects);

 private:
  /// How long an effect that was played, and then did not happen, stands in for the next of its kind.
  int patience_;
  std::optional<std::array<std::uint8_t, kEffects>> played_;
  std::array<Tick, kEffects> last_in_step_{};
};

}  // namespace sightline
