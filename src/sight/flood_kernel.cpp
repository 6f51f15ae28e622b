#include "sight/flood_kernel.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sight/flood_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, PortalBatch::kLanes>;

template <typename Vector>
HWY_INLINE void narrow(const Shaft::Side& side, const float* portal_sides, Vector& earliest, Vector& latest) {
  const Floats d;
  const Vector time = hn::Mul(hn::Sub(hn::Load(d, portal_sides), hn::Set(d, side.start)), hn::Set(d, side.inverse));
  earliest = hn::Max(earliest, hn::Add(time, hn::Set(d, side.as_earliest)));
  latest = hn::Min(latest, hn::Add(time, hn::Set(d, side.as_latest)));
}

// A bit for each portal that the shaft touches no earlier than `entered`. `times` gets when it first does.
HWY_INLINE unsigned touched_portals(const PortalBatch& batch, const Shaft& shaft, float entered, float* times) {
  const Floats d;
  unsigned touched = 0;
  for (std::size_t lane = 0; lane < PortalBatch::kLanes; lane += hn::Lanes(d)) {
    auto earliest = hn::Set(d, entered);
    auto latest = hn::Set(d, 1);
#pragma GCC unroll 5
    for (std::size_t axis = 0; axis < Reach::kAxes; ++axis) {
      narrow(shaft.low[axis], &batch.max[axis][lane], earliest, latest);
      narrow(shaft.high[axis], &batch.min[axis][lane], earliest, latest);
    }
    hn::Store(earliest, d, times + lane);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, hn::Le(earliest, latest), bits.data());
    touched |= unsigned{bits[0]} << lane;
  }
  return touched;
}

bool flood(Flood::Search& search, const Shaft& shaft) {
  float* const entered = search.entered.data();
  alignas(32) PortalBatch::Lanes times;
  for (std::size_t next = 0; next < search.queued; ++next) {
    const CellId cell = search.queue[next];
    const std::span<const PortalBatch> batches = search.graph.portals(cell);
    search.make_room(batches.size() * PortalBatch::kLanes);
    CellId* const queue = search.queue.data();
    std::size_t queued = search.queued;
    float highest_mark = 0;
    for (const PortalBatch& batch : batches) {
      for (unsigned bits = touched_portals(batch, shaft, entered[cell], times.data()); bits != 0; bits &= bits - 1) {
        // Whether a cell is new cannot be predicted, so this is written without a branch.
        const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
        const CellId to = batch.to[lane];
        const float before = entered[to];
        highest_mark = std::max(highest_mark, before);
        entered[to] = std::min(before, times[lane]);
        queue[queued] = to;
        queued += static_cast<std::size_t>(times[lane] < before);
      }
    }
    search.queued = queued;
    if (highest_mark == Flood::Search::kGoal) return true;
  }
  return false;
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(flood);

bool flood_with_simd(Flood::Search& search, const Shaft& shaft) { return HWY_DYNAMIC_DISPATCH(flood)(search, shaft); }

}  // namespace sightline
#endif
