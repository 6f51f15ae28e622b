// The ways in which a simulated client can cheat.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace sightline::tools {

enum class Cheat : std::uint8_t {
  /// Runs its clock twice as fast.
  kSpeed,
  /// Sends moves that are too long, and adds a position of its own to each packet.
  kTeleport,
  /// Asks to fly, steers upwards and presses jump in mid-air.
  kFly,
  /// Forces itself at walls with every button, and claims to be beyond them.
  kNoclip,
  /// Jumps, and stops for a second in mid-air.
  kFreeze,
  /// Sends each packet ten times, as if new.
  kFlood,
  /// Holds 32 packets back, and delivers them together.
  kBurst,
  /// Sends old commands again, changed.
  kReplay,
};

inline constexpr auto kCheats = std::to_array<std::pair<const char*, Cheat>>({{"speed", Cheat::kSpeed},
                                                                              {"teleport", Cheat::kTeleport},
                                                                              {"fly", Cheat::kFly},
                                                                              {"noclip", Cheat::kNoclip},
                                                                              {"freeze", Cheat::kFreeze},
                                                                              {"flood", Cheat::kFlood},
                                                                              {"burst", Cheat::kBurst},
                                                                              {"replay", Cheat::kReplay}});

}  // namespace sightline::tools
