// The character controller: one step function, shared by client and server, and a bound on where it can go.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "sightline/result.h"
#include "sightline/world.h"

namespace sightline {

/// Lengths are in metres, speeds in m/s and accelerations in m/s². The defaults are the `tactical` preset.
struct MovementSettings {
  /// Steps a second, from 20 to 128. Client and server cost grow in proportion.
  int tick_rate = 60;

  float width = 0.6F;
  float height = 1.8F;
  float crouched_height = 1.2F;
  /// Above the feet, when standing. The eye keeps its distance from the top of the body in a crouch.
  float eye_height = 1.65F;

  float speed = 6;
  float crouched_speed = 3;
  /// On the ground. More lets a viewer get further in a round trip, so more hidden players are sent.
  float acceleration = 50;
  /// On the ground, with no input.
  float braking = 40;
  float air_acceleration = 12;
  /// How fast the body's height changes on crouching and standing.
  float crouch_rate = 5;

  float gravity = 20;
  float max_fall_speed = 60;
  float jump_height = 0.9F;
  float step_height = 0.45F;
  /// The steepest ground that can be stood on, in degrees.
  float max_slope = 46;

  /// "tactical", "arena" or "roblox".
  static std::optional<MovementSettings> preset(std::string_view name);

  /// The first setting that is out of range.
  std::optional<Error> check() const;
};

/// One tick of a player's wishes. It holds no time and no position, and every value of it is legal.
struct Command {
  static constexpr float kFullMove = 127;

  /// The world direction to run in. Lengths above kFullMove count as kFullMove.
  std::int8_t move_x = 0;
  std::int8_t move_z = 0;
  bool jump = false;
  bool crouch = false;

  /// Takes the horizontal part of `direction`, where length 1 is full speed. Anything not finite means stand still.
  void set_move(Vec3 direction);

  friend bool operator==(const Command&, const Command&) = default;
};

/// All that a step reads and writes. Every number is a multiple of kQuantum, so that it crosses the wire unchanged.
struct Character {
  static constexpr float kQuantum = 1.0F / 1024;

  Vec3 feet;
  Vec3 velocity;
  float height = 0;
  /// Above the feet. It trails the body on stairs, so that the camera rises smoothly.
  float eye_height = 0;
  bool grounded = false;

  Vec3 eye() const { return feet + Vec3{0, eye_height, 0}; }
  friend bool operator==(const Character&, const Character&) = default;
};

/// Moves characters through one world. Results are the same to the bit on every platform. It holds only scratch
/// memory, so one serves any number of characters, on one thread at a time.
class Movement {
 public:
  static Result<Movement> create(std::shared_ptr<const World> world, const MovementSettings& settings);
  Movement(Movement&&) noexcept;
  Movement& operator=(Movement&&) noexcept;
  ~Movement();

  const MovementSettings& settings() const;
  Box body(const Character& character) const;

  /// A character at rest at the nearest place to `feet` where it fits, or nothing if none is within its own height.
  std::optional<Character> place(Vec3 feet);

  void step(Character& character, const Command& command);

  /// Holds everywhere that the eye can be during the next `ticks` steps, whatever the commands are.
  Reach eye_reach(const Character& character, int ticks);

 private:
  struct State;
  explicit Movement(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace sightline
