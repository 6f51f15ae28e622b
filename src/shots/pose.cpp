#include "geometry/trigonometry.h"
#include "sightline/shots.h"

namespace sightline {

Pose blend(const Pose& from, const Pose& to, float fraction) {
  if (from.life != to.life) return fraction < 1 ? from : to;
  const float turn = wrapped_angle(to.aim.yaw - from.aim.yaw);
  return {.feet = lerp(from.feet, to.feet, fraction),
          .height = from.height + (to.height - from.height) * fraction,
          .aim = {from.aim.yaw + turn * fraction, from.aim.pitch + (to.aim.pitch - from.aim.pitch) * fraction},
          .life = from.life};
}

Hitboxes Hitboxes::for_body(float width, float height) { return {width, width / 2, height / 6}; }

Box Hitboxes::box(const Pose& pose, BodyPart part) const {
  const float neck = std::max(0.0F, pose.height - head_height);
  if (part == BodyPart::kBody) return Box::standing(pose.feet, body_width, neck);
  return Box::standing(pose.feet + Vec3{0, neck, 0}, head_width, pose.height - neck);
}

}  // namespace sightline
