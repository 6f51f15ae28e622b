#include "geometry/segment.h"
#include "sightline/shots.h"

namespace sightline {

PoseHistory::PoseHistory(std::size_t players, std::size_t ticks, const Hitboxes& hitboxes)
    : length_(ticks + 1), hitboxes_(hitboxes), entries_(players * length_), current_life_(players) {}

std::size_t PoseHistory::slot(PlayerId player, Tick tick) const {
  const auto length = static_cast<std::int64_t>(length_);
  return static_cast<std::size_t>((tick.count % length + length) % length) * current_life_.size() + index_of(player);
}

void PoseHistory::record(Tick tick, PlayerId player, const Pose& pose) {
  if (index_of(player) >= current_life_.size()) return;
  entries_[slot(player, tick)] = {tick, pose};
  current_life_[index_of(player)] = pose.life;
}

void PoseHistory::retire(PlayerId player) {
  if (index_of(player) < current_life_.size()) current_life_[index_of(player)].reset();
}

const Pose* PoseHistory::find(PlayerId player, Tick tick) const {
  if (index_of(player) >= current_life_.size()) return nullptr;
  const Entry& entry = entries_[slot(player, tick)];
  return entry.tick == tick ? &entry.pose : nullptr;
}

std::optional<Pose> PoseHistory::pose_at(PlayerId player, const Moment& moment) const {
  const Pose* from = find(player, moment.from);
  const Pose* to = find(player, moment.to);
  if (from == nullptr) return std::nullopt;
  return to != nullptr ? blend(*from, *to, moment.fraction) : *from;
}

std::optional<Hit> PoseHistory::trace(const World& world, const Shot& shot, float range) const {
  const Vec3 end = shot.origin + shot.direction * range;
  if (!is_finite(end) || end == shot.origin) return std::nullopt;
  const Segment ray(shot.origin, end);
  float nearest = 1;
  std::optional<Hit> hit;
  for (std::size_t i = 0; i < current_life_.size(); ++i) {
    const PlayerId target = player_at(i);
    const std::optional<Pose> pose = target == shot.shooter ? std::nullopt : pose_at(target, shot.view);
    if (!pose || pose->life != current_life_[i]) continue;
    for (const BodyPart part : {BodyPart::kHead, BodyPart::kBody}) {
      const std::optional<float> fraction = ray.enters(hitboxes_.box(*pose, part), nearest);
      if (!fraction) continue;
      nearest = *fraction;
      hit = Hit{target, part, nearest * range};
    }
  }
  if (hit && world.raycast(shot.origin, lerp(shot.origin, end, nearest), Blocks::kShots)) return std::nullopt;
  return hit;
}

}  // namespace sightline
