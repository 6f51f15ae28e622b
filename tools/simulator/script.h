// Players whose every input is written down, for a test or a bug report. docs/simulator.md has the format.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/guest.h"

namespace sightline::tools {

/// Holds from its time until the next.
struct ScriptedInput {
  Seconds from{0};
  Vec3 move;
  /// A point in the world. Without one, the player keeps facing the same way.
  std::optional<Vec3> aim;
  bool jump = false;
  bool crouch = false;
  bool fire = false;
};

struct ScriptedPlayer {
  Vec3 at;
  std::vector<ScriptedInput> inputs;
  std::optional<Milliseconds> ping;
};

using Script = std::vector<ScriptedPlayer>;

/// Errors give the place and the cause, and leave naming the file to the caller.
Result<Script> parse_script(std::string_view json);

class ScriptedController : public game::Controller {
 public:
  explicit ScriptedController(std::vector<ScriptedInput> inputs) : inputs_(std::move(inputs)) {}

  Input decide(const Client& client, Seconds time) override {
    Input input;
    const ScriptedInput* held = next_ > 0 ? &inputs_[next_ - 1] : nullptr;
    // A press that began and ended since the last frame still counts, as it does with a real keyboard.
    for (; next_ < inputs_.size() && inputs_[next_].from <= time; ++next_) {
      held = &inputs_[next_];
      press(*held, client, input);
    }
    if (held == nullptr) return input;
    press(*held, client, input);
    input.move = held->move;
    input.crouch = held->crouch;
    return input;
  }

 private:
  void press(const ScriptedInput& scripted, const Client& client, Input& input) {
    if (scripted.aim && !input.fire) aim_ = Aim::along(*scripted.aim - client.frame().eye);
    input.aim = aim_;
    input.jump |= scripted.jump;
    input.fire |= scripted.fire;
  }

  std::vector<ScriptedInput> inputs_;
  std::size_t next_ = 0;
  Aim aim_;
};

}  // namespace sightline::tools
