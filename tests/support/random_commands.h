// Input for property tests of movement.
#pragma once

#include "sightline/character.h"
#include "tests/support/common.h"

namespace sightline {

inline Command random_command(Random& random) {
  Command command{.jump = random.chance(0.25F),
                  .crouch = random.chance(0.15F),
                  .sprint = random.chance(0.7F),
                  .fly = random.chance(0.5F),
                  .buttons = static_cast<std::uint16_t>(random.below(4))};
  if (random.chance(0.9F))
    command.set_move(Aim{random.between(-kPi, kPi), random.chance(0.1F) ? random.between(-1.6F, 1.6F) : 0}.direction());
  return command;
}

}  // namespace sightline
