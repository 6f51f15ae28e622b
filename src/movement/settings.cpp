#include <string>

#include "sightline/movement.h"

namespace sightline {

std::optional<MovementSettings> MovementSettings::preset(std::string_view name) {
  if (name == "tactical") return MovementSettings{};
  if (name == "arena") {
    return MovementSettings{.width = 0.9375F,
                            .height = 1.75F,
                            .crouched_height = 1.25F,
                            .eye_height = 1.5625F,
                            .speed = 10,
                            .crouched_speed = 4,
                            .acceleration = 70,
                            .braking = 55,
                            .air_acceleration = 15,
                            .gravity = 25,
                            .jump_height = 1.42F,
                            .step_height = 0.5625F};
  }
  if (name == "roblox") {
    return MovementSettings{.width = 0.56F,
                            .height = 1.4F,
                            .crouched_height = 0.98F,
                            .eye_height = 1.26F,
                            .speed = 4.48F,
                            .crouched_speed = 2.24F,
                            .acceleration = 60,
                            .braking = 60,
                            .air_acceleration = 30,
                            .gravity = 55.44F,
                            .jump_height = 2.55F,
                            .step_height = 0.616F};
  }
  return std::nullopt;
}

std::optional<Error> MovementSettings::check() const {
  struct Range {
    const char* name;
    float value;
    float min;
    float max;
  };
  const float above_eye = height - eye_height;
  for (const auto& [name, value, min, max] : {
           Range{"tick_rate", static_cast<float>(tick_rate), 20, 128},
           Range{"width", width, 0.1F, 10},
           Range{"height", height, 0.2F, 10},
           Range{"eye_height", eye_height, height / 2, height - 0.01F},
           Range{"crouched_height", crouched_height, above_eye + 0.05F, height},
           Range{"speed", speed, 0.1F, 100},
           Range{"crouched_speed", crouched_speed, 0, speed},
           Range{"acceleration", acceleration, 1, 10000},
           Range{"braking", braking, 0, 10000},
           Range{"air_acceleration", air_acceleration, 0, 10000},
           Range{"crouch_rate", crouch_rate, 0.5F, 1000},
           Range{"gravity", gravity, 0.5F, 500},
           Range{"max_fall_speed", max_fall_speed, 1, 200},
           Range{"jump_height", jump_height, 0, 50},
           Range{"step_height", step_height, 0.02F, height},
           Range{"max_slope", max_slope, 1, 59},
       }) {
    if (value >= min && value <= max) continue;
    return Error{std::string("the movement setting ") + name + " is " + std::to_string(value) + "; it must be from " +
                 std::to_string(min) + " to " + std::to_string(max)};
  }
  return std::nullopt;
}

void Command::set_move(Vec3 direction) {
  Vec3 move = flat(direction);
  const float size = length(move);
  if (!std::isfinite(size)) move = {};
  if (size > 1) move = normalized(move);
  move_x = static_cast<std::int8_t>(std::lround(move.x * kFullMove));
  move_z = static_cast<std::int8_t>(std::lround(move.z * kFullMove));
}

}  // namespace sightline
