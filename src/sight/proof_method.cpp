#include "sight/proof_method.h"

#include "geometry/parallel.h"

namespace sightline {
namespace {

// Sending is always safe, so a pair found visible is left alone for this long. That saves most of the work on such
// pairs, and adds about 3% to the leak.
constexpr Milliseconds kRest{70};

}  // namespace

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
    state.rest.resize(settings.max_targets);
  }
}

void ProofMethod::prepare(std::span<const Viewer> viewers, const Targets& targets, Seconds elapsed) {
  ++update_;
  const double rest = kRest / elapsed;
  rest_ = static_cast<std::uint8_t>(rest >= 1 ? std::min(rest, 16.0) : 1);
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
  if (std::exchange(state.last_update, update_) + 1 != update_) {
    state.regions.reset();
    state.was_visible.clear();
  }
  state.regions.set_camera(viewer.eye - graph_.origin(), viewer.camera.moved(-graph_.origin()), graph_, flood);
  expire_leases(state);
  if (!state.regions.usable()) return;

  for (const Leases& leases : state.leases) visible.remove_all(leases.hidden);
  const Region& camera = state.regions.exact();
  visible.each([&](std::uint32_t id) {
    const bool was_visible = state.was_visible.has(id);
    if (was_visible && --state.rest[id] > 0) return;
    state.rest[id] = rest_;
    if ((!was_visible && takes_lease(state, id, flood)) || is_hidden(camera, *targets.by_id[id], viewer.trail, flood)) {
      visible.remove(id);
    }
  });
  state.was_visible = visible;
}

bool ProofMethod::is_hidden(const Region& camera, const Target& target, std::uint32_t trail, Flood& flood) const {
  const Box bounds = bounds_over(target, trail);
  if (bounds.empty()) return true;
  const NestedRegions& regions = targets_[target.id];
  // From the target, because the shaft is thinnest there and so is soonest blocked.
  return regions.usable() && !flood.connects({bounds, camera.reach}, regions.exact().cells, camera.cells);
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
  if (!targets_[target].usable()) return false;
  for (std::size_t tier = 0; tier < NestedRegions::kTiers; ++tier) {
    Leases& leases = state.leases[tier];
    if (leases.tried.has(target)) continue;
    leases.tried.add(target);
    const Region& from = targets_[target].roomy(tier);
    const Region& to = state.regions.roomy(tier);
    if (flood.connects({from.reach, to.reach}, from.cells, to.cells)) continue;
    leases.hidden.add(target);
    return true;
  }
  return false;
}

}  // namespace sightline
