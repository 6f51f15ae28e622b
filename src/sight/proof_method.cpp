#include "sight/proof_method.h"

#include "geometry/parallel.h"
#include <cstdio>
#include <cstdlib>

namespace sightline {
extern long g_visits; //X
struct XStats { long n[5][2]{}, v[5][2]{}, ticks = 0; ~XStats() { if (!getenv("X_STATS")) return; for (int i = 0; i < 4; ++i) fprintf(stderr, "tier %d: hidden %.1f/tick x %.1f  open %.1f/tick x %.1f\n", i, 1.0*n[i][0]/ticks, 1.0*v[i][0]/n[i][0], 1.0*n[i][1]/ticks, 1.0*v[i][1]/n[i][1]); } bool note(int i, bool r) { n[i][r]++; v[i][r] += g_visits; g_visits = 0; return r; } } xs; //X

ProofMethod::ProofMethod(const CellGraph& graph, const SightSettings& settings)
    : graph_(graph),
      floods_(worker_count(settings.jobs), Flood(graph)),
      viewers_(settings.max_viewers),
      targets_(settings.max_targets) {
  const IdSet none(settings.max_targets);
  replaced_.fill(none);
  for (ViewerState& state : viewers_) {
    state.leases.fill({none, none});
    state.was_visible = none;
  }
}

void ProofMethod::prepare(std::span<const Viewer> viewers, const Targets& targets, Seconds /*elapsed*/) {
  ++update_; xs.ticks++; //X
  std::uint32_t longest_trail = 0;
  for (const Viewer& viewer : viewers) longest_trail = std::max(longest_trail, viewer.trail);
  for (IdSet& replaced : replaced_) replaced.clear();
  targets.present.each([&](std::uint32_t id) {
    targets_[id].set_target(bounds_over(*targets.by_id[id], longest_trail), graph_, floods_[0]);
    for (std::size_t tier = 0; tier < NestedRegions::kTiers; ++tier) {
      if (targets_[id].replaced(tier)) replaced_[tier].add(id);
    }
  });
}

void ProofMethod::cull(const Viewer& viewer, const Targets& targets, IdSet& visible, std::size_t worker) {
  ViewerState& state = viewers_[viewer.id];
  Flood& flood = floods_[worker];
  // A viewer that missed an update also missed which targets' regions were replaced in it.
  if (std::exchange(state.last_update, update_) + 1 != update_) state.regions.reset();
  state.regions.set_camera(viewer.eye - graph_.origin(), viewer.camera.moved(-graph_.origin()), graph_, flood);
  expire_leases(state);
  if (!state.regions.usable()) return;

  for (const Leases& leases : state.leases) visible.remove_all(leases.hidden);
  const Region& camera = state.regions.exact();
  g_visits = 0; //X
  visible.each([&](std::uint32_t id) {
    const Box bounds = bounds_over(*targets.by_id[id], viewer.trail);
    if (bounds.empty()) return visible.remove(id);
    if (!targets_[id].usable()) return;
    if ((!state.was_visible.has(id) && takes_lease(state, id, flood)) ||
        !xs.note(3, flood.connects({bounds, camera.box}, targets_[id].exact().cells, camera.cells))) {
      visible.remove(id);
    }
  });
  state.was_visible = visible;
}

Box ProofMethod::bounds_over(const Target& target, std::uint32_t trail) const {
  Box all;
  for (const Box& box : target.bounds.first(std::min(target.bounds.size(), std::size_t{trail} + 1))) {
    // Every doubt resolves to visible, and nothing can be proved of a box that is larger than the cells.
    if (!is_finite(box.min) || !is_finite(box.max)) return graph_.space().grown(1);
    all.add(box);
  }
  return all.moved(-graph_.origin());
}

void ProofMethod::expire_leases(ViewerState& state) const {
  for (std::size_t tier = 0; tier < NestedRegions::kTiers; ++tier) {
    for (IdSet* known : {&state.leases[tier].tried, &state.leases[tier].hidden}) {
      if (state.regions.replaced(tier)) known->clear();
      known->remove_all(replaced_[tier]);
    }
  }
}

bool ProofMethod::takes_lease(ViewerState& state, std::uint32_t target, Flood& flood) const {
  for (std::size_t tier = 0; tier < NestedRegions::kTiers; ++tier) {
    Leases& leases = state.leases[tier];
    if (leases.tried.has(target)) continue;
    leases.tried.add(target);
    const Region& from = targets_[target].roomy(tier);
    const Region& to = state.regions.roomy(tier);
    if (xs.note(tier, flood.connects({from.box, to.box}, from.cells, to.cells))) continue;
    leases.hidden.add(target);
    return true;
  }
  return false;
}

}  // namespace sightline
