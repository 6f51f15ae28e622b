// When a fixture exists, and how far through its stroke it is on any tick. It is all whole numbers, so a motion is the
// same after a month as on the first day.
#pragma once

#include <array>
#include <optional>

#include "sightline/fixture.h"
#include "sightline/types.h"

namespace sightline {

/// A motion's times, in ticks.
struct Pace {
  Motion::Kind kind = Motion::Kind::kNone;
  std::int32_t stroke = 1;
  std::int32_t pause = 0;
};

struct Timeline {
  static constexpr std::size_t kMaxCues = 4;

  /// The fixture is still on the tick before this one, and then heads for one end of its stroke.
  struct Cue {
    Tick tick;
    bool open = false;

    friend bool operator==(const Cue&, const Cue&) = default;
  };

  bool exists(Tick tick) const { return tick >= from && (!until || tick < *until); }

  /// From 0 to the length of the stroke.
  std::int32_t progress(Tick tick, const Pace& pace) const;

  /// It replaces any cues for its tick and later. Nothing if there is no room, even by forgetting the past.
  std::optional<Timeline> with_cue(Cue cue, const Pace& pace, Tick now, Tick oldest_remembered) const;

  friend bool operator==(const Timeline&, const Timeline&) = default;

  /// A repeating motion starts on this tick too.
  Tick from;
  std::optional<Tick> until;
  /// Before the first cue.
  std::int32_t first_progress = 0;
  std::size_t cue_count = 0;
  /// In order of tick. Those that are not in use are blank.
  std::array<Cue, kMaxCues> cues{};
};

}  // namespace sightline
