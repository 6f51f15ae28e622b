#include "sight/flood.h"

#include "sight/flood_kernel.h"

namespace sightline {
namespace {

bool flood_plainly(Flood::Search& search, const Shaft& shaft) {
  for (std::size_t next = 0; next < search.queued; ++next) {
    const CellId cell = search.queue[next];
    for (const PortalBatch& batch : search.graph.portals(cell)) {
      search.make_room(PortalBatch::kLanes);
      for (std::size_t lane = 0; lane < PortalBatch::kLanes; ++lane) {
        float earliest = search.entered[cell];
        float latest = 1;
        const auto narrow = [&](const Shaft::Side& side, float portal_side) {
          const float time = (portal_side - side.start) * side.inverse;
          earliest = std::max(earliest, time + side.as_earliest);
          latest = std::min(latest, time + side.as_latest);
        };
        for (std::size_t axis = 0; axis < Reach::kAxes; ++axis) {
          narrow(shaft.low[axis], batch.max[axis][lane]);
          narrow(shaft.high[axis], batch.min[axis][lane]);
        }
        float& entered = search.entered[batch.to[lane]];
        if (earliest > latest || earliest >= entered) continue;
        if (entered == Flood::Search::kGoal) return true;
        entered = earliest;
        search.queue[search.queued++] = batch.to[lane];
      }
    }
  }
  return false;
}

}  // namespace

Flood::Flood(const CellGraph& graph)
    : search_{graph, std::vector<float>(graph.cell_count(), Search::kUnreached), std::vector<CellId>(4096)} {}

bool Flood::connects(const Shaft& shaft, std::span<const CellId> from, std::span<const CellId> to) {
  return run(flood_with_simd, shaft, from, to);
}

bool Flood::connects_plainly(const Shaft& shaft, std::span<const CellId> from, std::span<const CellId> to) {
  return run(flood_plainly, shaft, from, to);
}

bool Flood::run(Kernel kernel, const Shaft& shaft, std::span<const CellId> from, std::span<const CellId> to) {
  for (const CellId cell : to) search_.entered[cell] = Search::kGoal;
  search_.make_room(from.size());
  bool reached = false;
  for (const CellId cell : from) {
    reached |= search_.entered[cell] == Search::kGoal;
    search_.entered[cell] = 0;
    search_.queue[search_.queued++] = cell;
  }
  reached = reached || kernel(search_, shaft);
  for (const CellId cell : to) search_.entered[cell] = Search::kUnreached;
  forget();
  return reached;
}

void Flood::spread(const Reach& reach, std::vector<CellId>& cells) {
  const Shaft still(reach, reach);
  std::size_t curtains_checked = 0;
  for (std::size_t known = 0; known < cells.size();) {
    search_.make_room(cells.size());
    for (const CellId cell : cells) {
      if (search_.entered[cell] == 0) continue;
      search_.entered[cell] = 0;
      search_.queue[search_.queued++] = cell;
    }
    flood_with_simd(search_, still);
    // Cells beyond a curtain start another round.
    cells.assign(search_.queue.begin(), search_.queue.begin() + static_cast<std::ptrdiff_t>(search_.queued));
    known = cells.size();
    for (; curtains_checked < known; ++curtains_checked) {
      for (const Curtain& curtain : search_.graph.curtains(cells[curtains_checked])) {
        if (search_.entered[curtain.to] != 0 && curtain.bounds.touches(reach.box())) cells.push_back(curtain.to);
      }
    }
  }
  forget();
}

void Flood::forget() {
  for (std::size_t i = 0; i < search_.queued; ++i) search_.entered[search_.queue[i]] = Search::kUnreached;
  search_.queued = 0;
}

}  // namespace sightline
