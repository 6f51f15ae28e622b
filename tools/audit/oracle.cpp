#include "tools/audit/oracle.h"

#include <algorithm>
#include <array>
#include <random>

#include "geometry/parallel.h"

namespace sightline::tools {
namespace {

bool has(const std::vector<PlayerId>& players, PlayerId id) {
  return std::find(players.begin(), players.end(), id) != players.end();
}

// Calls `visit(id, box)` for each player that was alive at that time, where it then was.
template <typename Visit>
void each_body_at(const std::vector<TickRecord>& ticks, Seconds time, const Visit& visit) {
  const auto after = std::upper_bound(ticks.begin(), ticks.end(), time,
                                      [](Seconds key, const TickRecord& tick) { return key < tick.time; });
  if (after == ticks.begin()) return;
  const TickRecord& before = *(after - 1);
  for (const TickRecord::Player& player : before.players) {
    const TickRecord::Player* next = after != ticks.end() ? after->find(player.id) : nullptr;
    if (time == before.time) {
      visit(player.id, player.body);
    } else if (next != nullptr && next->life == player.life) {
      const auto t = static_cast<float>((time - before.time) / (after->time - before.time));
      visit(player.id, Box{lerp(player.body.min, next->body.min, t), lerp(player.body.max, next->body.max, t)});
    }
  }
}

}  // namespace

bool Oracle::can_see(Vec3 eye, const Box& box, std::uint64_t salt) const {
  if (scene_.one_triangle_hides(eye, box)) return false;
  std::array<Vec3, 32> points;
  std::minstd_rand random(static_cast<std::uint32_t>(salt * 2654435761U));
  const Vec3 size = box.size();
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t axis = 0, digits = i; axis < 3; ++axis, digits /= 3) {
      const float share = i < 27 ? static_cast<float>(digits % 3) / 2 : static_cast<float>(random() % 1024) / 1023;
      points[i][static_cast<int>(axis)] = box.min[static_cast<int>(axis)] + size[static_cast<int>(axis)] * share;
    }
  }
  return scene_.sees_any(eye, points);
}

Verdict Oracle::judge(const Recording& recording, JobSystem* jobs) const {
  std::size_t players = 0;
  for (const TickRecord& tick : recording.ticks) {
    if (!tick.players.empty()) players = std::max(players, index_of(tick.players.back().id) + 1);
  }
  std::vector<Verdict> verdicts(players);
  parallel_for(jobs, players, [&](std::size_t viewer, std::size_t /*worker*/) {
    judge_frames(recording, player_at(viewer), verdicts[viewer]);
    judge_leak(recording, player_at(viewer), verdicts[viewer]);
  });

  Verdict all;
  for (const Verdict& verdict : verdicts) {
    all.missed_frames += verdict.missed_frames;
    all.sightings += verdict.sightings;
    all.late_sightings += verdict.late_sightings;
    all.hidden_pairs += verdict.hidden_pairs;
    all.hidden_pairs_sent += verdict.hidden_pairs_sent;
    if (verdict.first_miss && (!all.first_miss || verdict.first_miss->time < all.first_miss->time)) {
      all.first_miss = verdict.first_miss;
    }
  }
  return all;
}

void Oracle::judge_frames(const Recording& recording, PlayerId viewer, Verdict& verdict) const {
  std::vector<PlayerId> in_view;
  std::uint64_t salt = index_of(viewer) << 40U;
  for (const FrameRecord& frame : recording.frames) {
    if (frame.viewer != viewer) continue;
    const std::vector<PlayerId> was_in_view = std::exchange(in_view, {});
    each_body_at(recording.ticks, frame.view_time, [&](PlayerId target, const Box& body) {
      if (target == viewer || !can_see(frame.eye, body, ++salt)) return;
      in_view.push_back(target);
      const bool is_new = !has(was_in_view, target);
      verdict.sightings += is_new ? 1 : 0;
      if (has(frame.drawn, target)) return;
      ++verdict.missed_frames;
      verdict.late_sightings += is_new ? 1 : 0;
      if (!verdict.first_miss) verdict.first_miss = {frame.time, viewer, target};
    });
  }
}

void Oracle::judge_leak(const Recording& recording, PlayerId viewer, Verdict& verdict) const {
  for (std::size_t i = 0; i < recording.ticks.size(); i += kLeakSampling) {
    const TickRecord& tick = recording.ticks[i];
    const TickRecord::Player* self = tick.find(viewer);
    if (self == nullptr) continue;
    for (const TickRecord::Player& target : tick.players) {
      if (target.id == viewer || can_see(self->eye, target.body, i)) continue;
      ++verdict.hidden_pairs;
      verdict.hidden_pairs_sent += self->was_sent(target.id) ? 1 : 0;
    }
  }
}

}  // namespace sightline::tools
