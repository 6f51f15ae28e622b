#include "world/scenery/installed.h"

#include "geometry/quantum.h"
#include "geometry/trigonometry.h"

namespace sightline {
namespace {

Transform turn_about(Vec3 axis, float angle) {
  if (angle == 0) return {};
  const float cos = cosine(angle);
  const float sin = sine(angle);
  const auto turn = [&](Vec3 v) {
    const Vec3 along = axis * dot(axis, v);
    return along + (v - along) * cos + cross(axis, v) * sin;
  };
  return {{}, turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1})};
}

// Leaves only what its kind of motion uses.
Motion tidied(Motion motion) {
  if (motion.kind == Motion::Kind::kNone) return {};
  if (motion.kind == Motion::Kind::kSpin) motion = {motion.kind, {}, 2 * kPi, motion.axis, motion.duration};
  return motion;
}

}  // namespace

Installed::Installed(const Fixture& checked, std::shared_ptr<const Shape> form, int tick_rate, Tick from)
    : fixture(checked), shape(std::move(form)), timeline{from} {
  const Motion& motion = fixture.motion = tidied(fixture.motion);
  const auto ticks = [&](float seconds) {
    return static_cast<std::int32_t>(std::lround(seconds * static_cast<float>(tick_rate)));
  };
  pace = {motion.kind, std::max(ticks(motion.duration), 1), ticks(motion.pause)};
  tilts = motion.turn != 0 && flat(motion.axis) != Vec3{};

  const Vec3 furthest = upper(magnitudes(shape->bounds().min), magnitudes(shape->bounds().max));
  const float radius = length(tilts ? furthest : flat(furthest));
  extent = turned_bounds(shape->bounds(), transform_at(0));
  if (motion.turn != 0)
    extent.add(Box{{}, {}}.grown({radius, tilts ? radius : 0, radius}).moved({0, tilts ? 0 : extent.min.y, 0}));
  extent.add(extent.moved(motion.travel));
  extent = extent.moved(fixture.position).grown(4 * kQuantum);

  const auto stroke = static_cast<float>(pace.stroke);
  swing_ = std::abs(motion.turn) * radius / stroke;
  level_step = length(flat(motion.travel)) / stroke + swing_;
  vertical_step = std::abs(motion.travel.y) / stroke + (tilts ? swing_ : 0);
}

Transform Installed::transform_at(float progress) const {
  const Motion& motion = fixture.motion;
  const float share = progress / static_cast<float>(pace.stroke);
  const Transform placed = turn_about({0, 1, 0}, fixture.yaw);
  const Transform turn = turn_about(normalized(motion.axis), motion.turn * share);
  return {quantized(fixture.position + motion.travel * share), turn.turned(placed.x_axis), turn.turned(placed.y_axis),
          turn.turned(placed.z_axis)};
}

Transform Installed::transform(const Moment& moment) const {
  const float elapsed = static_cast<float>(moment.to - moment.from) * moment.fraction;
  const Tick tick = moment.from + static_cast<std::int64_t>(std::floor(elapsed));
  const std::int32_t before = timeline.progress(tick, pace);
  // A spin starts again from zero, but is always going forwards.
  const std::int32_t change = pace.kind == Motion::Kind::kSpin ? 1 : timeline.progress(tick + 1, pace) - before;
  return transform_at(static_cast<float>(before) + static_cast<float>(change) * (elapsed - std::floor(elapsed)));
}

std::optional<Box> Installed::drift(Tick tick, int ticks) const {
  if (pace.kind == Motion::Kind::kNone) return std::nullopt;
  std::int32_t least = 0;
  std::int32_t most = ticks;
  if (pace.kind != Motion::Kind::kSpin) {
    most = 0;
    const std::int32_t start = timeline.progress(tick, pace);
    for (int ahead = 1; ahead <= ticks; ++ahead) {
      const std::int32_t change = timeline.progress(tick + ahead, pace) - start;
      least = std::min(least, change);
      most = std::max(most, change);
    }
  }
  if (least == most) return std::nullopt;
  Box box;
  for (const std::int32_t change : {least, most})
    box.add(fixture.motion.travel * (static_cast<float>(change) / static_cast<float>(pace.stroke)));
  const float swing = swing_ * static_cast<float>(std::max(-least, most));
  return box.grown({swing, tilts ? swing : 0, swing}).grown(2 * kQuantum);
}

Box Installed::bounds(Tick tick, int ticks) const {
  if (pace.kind == Motion::Kind::kNone) return extent;
  const Transform start = transform(tick);
  const Box box = turned_bounds(shape->bounds(), start).moved(start.position).grown(kQuantum);
  const Box moves = drift(tick, ticks).value_or(Box{{}, {}});
  return Box{box.min + moves.min, box.max + moves.max}.clipped(extent);
}

}  // namespace sightline
