// Decides what each command holds from what the player did, whatever the frame rate.
#pragma once

#include <vector>

#include "match/command_packet.h"
#include "sightline/client.h"

namespace sightline {

/// All times are in ticks, on the local clock.
class InputSampler {
 public:
  explicit InputSampler(int tick_rate) : tick_rate_(tick_rate) { waiting_.reserve(kMaxWaiting); }

  /// Call once a frame. `trigger` says what the last frame showed, which is what the input is a response to.
  void note(const Input& input, std::span<const Press> presses, double now, const std::optional<Trigger>& trigger);

  /// The command that fell due at this time.
  PlayerCommand take(double due);

 private:
  static constexpr std::size_t kMaxWaiting = 256;

  struct Change {
    double time = 0;
    Input input;
  };

  void apply(const Input& input);

  int tick_rate_;
  /// In order. They came after the last command was due.
  std::vector<Change> waiting_;
  Input held_;
  /// Presses made between two commands, which would be lost at a high frame rate.
  bool jump_tapped_ = false;
  std::uint16_t buttons_tapped_ = 0;
  Aim aim_;
  std::optional<Trigger> shot_;
  /// A held trigger is held in every command, however many one frame makes.
  bool repeats_shot_ = false;
  bool shot_taken_ = false;
  bool was_firing_ = false;
};

}  // namespace sightline
