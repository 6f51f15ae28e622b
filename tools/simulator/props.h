// Doors and smoke for any level, so that culling can be measured with them. They block nothing but sight.
#pragma once

#include <vector>

#include "game/random.h"
#include "sightline/server.h"
#include "tools/stage.h"

namespace sightline::tools {

class Props {
 public:
  /// Hangs a sliding door in some of the doorways on the bots' routes.
  Props(const Stage& stage, std::uint64_t seed);

  /// Call before each tick. A door opens while someone is near it, and smoke is let off where players are.
  void update(Server& server);

  const std::vector<Occluder>& doors() const { return doors_; }
  const std::vector<Smoke>& smokes() const { return smokes_; }

 private:
  struct Doorway {
    Box shut;
    /// From 0 to 1.
    float openness = 0;
  };

  void move_doors(const std::vector<Vec3>& players, float dt);
  void move_smoke(const std::vector<Vec3>& players, float dt);

  game::Random random_;
  std::vector<Doorway> doorways_;
  std::vector<Occluder> doors_;
  std::vector<Smoke> smokes_;
  /// In seconds. It is negative until the smoke is let off.
  std::vector<float> smoke_ages_;
};

}  // namespace sightline::tools
