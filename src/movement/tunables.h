// The movement settings as a table, from which they are checked, sent, read from files and printed.
#pragma once

#include <array>

#include "sightline/movement.h"

namespace sightline {

struct Tunable {
  const char* name;
  float MovementSettings::*field;
  float min;
  float max;
  const char* unit;
};

struct Switch {
  const char* name;
  bool MovementSettings::*field;
};

inline constexpr auto kTunables = [] {
  using M = MovementSettings;
  // A timer is one byte of ticks.
  constexpr float kLongestTimer = 1.9F;
  return std::to_array<Tunable>({
      {"width", &M::width, 0.1F, 10, "m"},
      {"height", &M::height, 0.2F, 10, "m"},
      {"crouched_height", &M::crouched_height, 0.05F, 10, "m"},
      {"eye_height", &M::eye_height, 0.1F, 10, "m above the feet"},
      {"speed", &M::speed, 0.1F, 100, "m/s"},
      {"crouched_speed", &M::crouched_speed, 0, 100, "m/s"},
      {"sprint_speed", &M::sprint_speed, 0, 100, "m/s; 0 for no sprint"},
      {"air_speed", &M::air_speed, 0, 100, "m/s; 0 for the same as speed"},
      {"acceleration", &M::acceleration, 1, 10000, "m/s²"},
      {"braking", &M::braking, 0, 10000, "m/s²"},
      {"air_acceleration", &M::air_acceleration, 0, 10000, "m/s²"},
      {"strafe_speed", &M::strafe_speed, 0, 100, "m/s that strafe-jumping can reach; 0 for no gain"},
      {"crouch_rate", &M::crouch_rate, 0.5F, 1000, "m/s"},
      {"turn_rate", &M::turn_rate, 10, 100000, "degrees/s"},
      {"gravity", &M::gravity, 0.5F, 500, "m/s²"},
      {"max_fall_speed", &M::max_fall_speed, 1, 200, "m/s"},
      {"jump_height", &M::jump_height, 0, 40, "m"},
      {"jump_cooldown", &M::jump_cooldown, 0, kLongestTimer, "s"},
      {"jump_thrust", &M::jump_thrust, 0, 500, "m/s², up to gravity"},
      {"jump_thrust_time", &M::jump_thrust_time, 0, kLongestTimer, "s"},
      {"coyote_time", &M::coyote_time, 0, kLongestTimer, "s"},
      {"jump_buffer", &M::jump_buffer, 0, kLongestTimer, "s"},
      {"step_height", &M::step_height, 0.02F, 10, "m"},
      {"max_slope", &M::max_slope, 1, 59, "degrees"},
      {"ladder_speed", &M::ladder_speed, 0.1F, 100, "m/s"},
      {"swim_speed", &M::swim_speed, 0.1F, 100, "m/s"},
      {"swim_acceleration", &M::swim_acceleration, 1, 10000, "m/s²"},
      {"fly_speed", &M::fly_speed, 0.1F, 100, "m/s"},
      {"correction_time", &M::correction_time, 0, 1, "s"},
      {"max_correction", &M::max_correction, 0, 5, "m"},
  });
}();

inline constexpr auto kSwitches = std::to_array<Switch>({
    {"faces_movement", &MovementSettings::faces_movement},
    {"jump_repeats", &MovementSettings::jump_repeats},
    {"players_collide", &MovementSettings::players_collide},
});

// Each switch is padded to the size of a float.
static_assert(sizeof(MovementSettings) == sizeof(int) + (kTunables.size() + kSwitches.size()) * sizeof(float),
              "a setting is missing from the tables");

}  // namespace sightline
