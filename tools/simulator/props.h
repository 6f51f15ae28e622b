// Every kind of fixture and mode, and smoke, for any level, so that culling can be measured with them.
#pragma once

#include <vector>

#include "game/random.h"
#include "sightline/server.h"
#include "tools/stage.h"

namespace sightline::tools {

class Props {
 public:
  /// Puts fixtures on the bots' routes, and permits everyone to dash and one in ten to fly.
  Props(const Stage& stage, std::uint64_t seed, Server& server, bool with_smoke);

  /// Call before each tick. Smoke is let off, walls are built and knocks are given where players are, and now and then
  /// one spectates.
  void update(Server& server);

  const std::vector<Smoke>& smokes() const { return smokes_; }

 private:
  void meddle(Server& server, const std::vector<PlayerId>& living);
  void move_smoke(const Server& server, const std::vector<PlayerId>& living);

  game::Random random_;
  int ticks_ = 0;
  std::optional<PlayerId> spectator_;
  std::vector<Smoke> smokes_;
  /// In seconds. It is negative until the smoke is let off.
  std::vector<float> smoke_ages_;
};

}  // namespace sightline::tools
