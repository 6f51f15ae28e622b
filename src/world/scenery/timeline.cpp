#include "world/scenery/timeline.h"

namespace sightline {

std::int32_t Timeline::progress(Tick tick, const Pace& pace) const {
  const std::int64_t stroke = pace.stroke;
  const std::int64_t elapsed = std::max<std::int64_t>(tick - from, 0);
  std::int64_t done = 0;
  switch (pace.kind) {
    case Motion::Kind::kNone: break;
    case Motion::Kind::kSpin: done = elapsed % stroke; break;
    case Motion::Kind::kShuttle: {
      const std::int64_t leg = stroke + pace.pause;
      const std::int64_t along = std::max<std::int64_t>(elapsed % leg - pace.pause, 0);
      done = elapsed / leg % 2 == 0 ? along : stroke - along;
      break;
    }
    case Motion::Kind::kOnCue:
      done = first_progress;
      for (std::size_t i = 0; i < cue_count && cues[i].tick <= tick; ++i) {
        const std::int64_t ticks = (i + 1 < cue_count ? std::min(tick + 1, cues[i + 1].tick) : tick + 1) - cues[i].tick;
        done = std::clamp<std::int64_t>(done + (cues[i].open ? ticks : -ticks), 0, stroke);
      }
  }
  return static_cast<std::int32_t>(done);
}

bool Timeline::cue(Tick tick, bool open, const Pace& pace, std::int64_t memory) {
  const std::size_t before = cue_count;
  while (cue_count > 0 && cues[cue_count - 1].tick >= tick) --cue_count;
  const bool going_open = cue_count > 0 ? cues[cue_count - 1].open : false;
  const bool settled = cue_count > 0 || first_progress == 0;
  if (going_open == open && settled) return cue_count != before;

  const auto is_stale = [&] {
    return cue_count > 0 && tick - (cue_count > 1 ? cues[1].tick : cues[0].tick + pace.stroke) > memory;
  };
  while (cue_count == kMaxCues || is_stale()) {
    first_progress = progress((cue_count > 1 ? cues[1].tick : tick) - 1, pace);
    std::shift_left(cues.begin(), cues.end(), 1);
    --cue_count;
  }
  cues[cue_count++] = {tick, open};
  return true;
}

}  // namespace sightline
