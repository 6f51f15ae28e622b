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

std::optional<Timeline> Timeline::with_cue(Cue cue, const Pace& pace, Tick now, Tick oldest_remembered) const {
  Timeline next = *this;
  auto& kept = next.cues;
  std::size_t& count = next.cue_count;
  while (count > 0 && kept[count - 1].tick >= cue.tick) kept[--count] = {};
  if (count > 0 ? kept[count - 1].open == cue.open : next.first_progress == (cue.open ? pace.stroke : 0)) return next;
  if (std::count_if(kept.begin(), kept.begin() + count, [&](const Cue& other) { return other.tick > now; }) ==
      kMaxCues - 1)
    return std::nullopt;

  // A cue is spent once the next has begun, or else once its stroke is over.
  const auto first_spent = [&] { return count > 1 ? kept[1].tick : kept[0].tick + pace.stroke; };
  while (count == kMaxCues || (count > 0 && first_spent() < oldest_remembered)) {
    next.first_progress = next.progress(first_spent() - 1, pace);
    std::shift_left(kept.begin(), kept.end(), 1);
    kept[--count] = {};
  }
  kept[count++] = cue;
  return next;
}

}  // namespace sightline
