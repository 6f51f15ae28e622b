#include "sight/ray_method.h"

#include <array>

#include "geometry/segment.h"

namespace sightline {
namespace {

Vec3 torso_of(const Box& body) { return body.center(); }

// The middle of the top stud.
Vec3 head_of(const Box& body, float stud) { return {body.center().x, body.max.y - stud / 2, body.center().z}; }

bool body_in_the_way(const Segment& ray, const Viewer& viewer, std::uint32_t target, const Targets& targets) {
  bool found = false;
  targets.present.each([&](std::uint32_t id) {
    const Target& other = *targets.by_id[id];
    if (id != target && other.owner != viewer.id && !other.bounds[0].empty() && ray.enters(other.bounds[0]))
      found = true;
  });
  return found;
}

}  // namespace

struct RayMethod::Points {
  void add(Vec3 point) {
    if (std::find(points.begin(), points.begin() + count, point) == points.begin() + count) points[count++] = point;
  }
  template <typename Test>
  bool any(const Test& test) const {
    return std::any_of(points.begin(), points.begin() + count, test);
  }

  std::array<Vec3, 4> points;
  int count = 0;
};

RayMethod::RayMethod(const World& world, const SightSettings& settings)
    : world_(world),
      settings_(settings.rays),
      stud_(settings.rays.body_height / 5),
      max_targets_(settings.max_targets),
      held_until_(settings.max_viewers * max_targets_, Seconds{-1}) {}

void RayMethod::prepare(std::span<const Viewer> /*viewers*/, const Targets& /*targets*/, Seconds elapsed) {
  tick_ = elapsed;
  now_ += elapsed;
}

void RayMethod::cull(const Viewer& viewer, const Targets& targets, IdSet& visible, std::size_t /*worker*/) {
  const Seconds wanted = viewer.ping + tick_ + settings_.lookahead_margin;
  const auto lookahead = static_cast<float>(std::min<Seconds>(wanted, settings_.max_lookahead).count());
  const Points from = origins(viewer, lookahead);
  visible.each([&](std::uint32_t id) {
    const Points to = aim_points(*targets.by_id[id], lookahead);
    const bool seen = from.any([&](Vec3 a) {
      return to.any([&](Vec3 b) {
        return !blocked(a, b) && !(settings_.bodies_block && body_in_the_way({a, b}, viewer, id, targets));
      });
    });
    Seconds& held_until = held_until_[viewer.id * max_targets_ + id];
    // Half a tick keeps rounding from deciding how many ticks the hold lasts.
    if (seen) held_until = now_ + settings_.hold + tick_ / 2;
    if (now_ > held_until) visible.remove(id);
  });
}

Vec3 RayMethod::predicted_motion(Vec3 velocity, float lookahead) const {
  return normalized(velocity) * (std::min(length(velocity), settings_.max_speed * stud_) * lookahead);
}

RayMethod::Points RayMethod::origins(const Viewer& viewer, float lookahead) const {
  const Box body = viewer.body.moved(predicted_motion(viewer.velocity, lookahead));
  const Vec3 head = head_of(body, stud_);
  const float peek = settings_.peek * stud_;
  Points points;
  points.add(head);
  points.add(torso_of(body));
  if (length(viewer.velocity) > settings_.moving_speed * stud_) {
    points.add(head + normalized(viewer.velocity) * peek);
  } else {
    const Vec3 side = normalized(cross(viewer.facing, Vec3{0, 1, 0})) * peek;
    points.add(head + side);
    points.add(head - side);
  }
  return points;
}

RayMethod::Points RayMethod::aim_points(const Target& target, float lookahead) const {
  Points points;
  const Box& now = target.bounds[0];
  if (now.empty()) return points;
  for (const Box& body : {now, now.moved(predicted_motion(target.velocity, lookahead))}) {
    points.add(head_of(body, stud_));
    points.add(torso_of(body));
  }
  return points;
}

bool RayMethod::blocked(Vec3 from, Vec3 to) const {
  if (settings_.caster != nullptr) return settings_.caster->blocked(from, to);
  return world_.raycast(from, to, Blocks::kSight).has_value();
}

}  // namespace sightline
