#include "geometry/limit.h"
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
  const float above_eye = height - eye_height;
  return first_broken("the movement setting", {
                                                  {"tick_rate", static_cast<double>(tick_rate), 20, 128},
                                                  {"width", width, 0.1F, 10},
                                                  {"height", height, 0.2F, 10},
                                                  {"eye_height", eye_height, height / 2, height - 0.01F},
                                                  {"crouched_height", crouched_height, above_eye + 0.05F, height},
                                                  {"speed", speed, 0.1F, 100},
                                                  {"crouched_speed", crouched_speed, 0, speed},
                                                  {"acceleration", acceleration, 1, 10000},
                                                  {"braking", braking, 0, 10000},
                                                  {"air_acceleration", air_acceleration, 0, 10000},
                                                  {"crouch_rate", crouch_rate, 0.5F, 1000},
                                                  {"gravity", gravity, 0.5F, 500},
                                                  {"max_fall_speed", max_fall_speed, 1, 200},
                                                  {"jump_height", jump_height, 0, 50},
                                                  {"step_height", step_height, 0.02F, height},
                                                  {"max_slope", max_slope, 1, 59},
                                              });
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
