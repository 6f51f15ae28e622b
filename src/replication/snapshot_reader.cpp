#include "replication/snapshot_reader.h"

#include <cmath>

namespace sightline {

std::optional<SnapshotReader::Part> SnapshotReader::read(BitReader& in) {
  Part part{Tick{widen_counter(in.get(16), newest_.count)}, static_cast<int>(in.get(SnapshotLimits::kTrailBits))};
  if (newest_ - part.tick > SnapshotLimits::kLateness) return std::nullopt;
  std::uint64_t begin = 0;
  if (in.get_flag()) {
    read_owner(in, part);
  } else {
    begin = in.get_small();
  }

  decoded_.clear();
  std::uint64_t next_id = begin;
  std::int64_t last_age = 0;
  while (in.get_flag()) {
    next_id += in.get_small(2);
    if (next_id >= capacity()) return std::nullopt;
    read_entity(in, static_cast<EntityId>(next_id++), part, last_age);
  }
  const std::uint64_t end = in.get_flag() ? in.get_small() : capacity();
  if (!in.ok() || end < next_id || end > capacity()) return std::nullopt;
  store(part, static_cast<EntityId>(begin), static_cast<EntityId>(end));
  return part;
}

void SnapshotReader::read_owner(BitReader& in, Part& part) const {
  static constexpr OwnerState kNoBaseline{};
  const std::uint32_t age = in.get_small(3);
  const OwnerState* base = age == 0 ? &kNoBaseline : owner_states_.find((part.tick - age).count);
  if (base == nullptr) {
    in.fail();
    return;
  }
  part.owner = read_fields(in, *base, kOwnerOrders);
}

void SnapshotReader::read_entity(BitReader& in, EntityId id, const Part& part, std::int64_t& last_age) {
  if (in.get_flag()) {
    if (in.get_flag()) last_age = in.get_small(3);
    if (const EntityState* base = find(part.tick - last_age, id)) {
      decoded_.push_back({id, part.tick, read_fields(in, *base, kEntityOrders)});
    } else {
      in.fail();
    }
    return;
  }
  EntityState base{};
  for (int back = 0; back <= part.trail; ++back) {
    Sample& sample = decoded_.emplace_back(Sample{id, part.tick - back});
    if (in.get_flag()) sample.state = base = read_fields(in, base, kEntityOrders);
  }
}

void SnapshotReader::store(const Part& part, EntityId begin, EntityId end) {
  newest_ = std::max(newest_, part.tick);
  if (part.owner) owner_states_.claim(part.tick.count) = *part.owner;
  for (EntityId id = begin; id < end; ++id) {
    // A later snapshot's trail may already have filled this tick in.
    if (tracks_[id] && tracks_[id]->find(part.tick.count) == nullptr) tracks_[id]->claim(part.tick.count).reset();
  }
  for (const Sample& sample : decoded_) {
    if (!tracks_[sample.id]) tracks_[sample.id] = std::make_unique<Track>();
    tracks_[sample.id]->claim(sample.tick.count) = sample.state;
  }
}

const EntityState* SnapshotReader::find(Tick tick, EntityId id) const {
  const std::optional<EntityState>* entry = tracks_[id] ? tracks_[id]->find(tick.count) : nullptr;
  return entry != nullptr && *entry ? &**entry : nullptr;
}

std::optional<SnapshotReader::Bracket> SnapshotReader::bracket(EntityId id, const Moment& moment) const {
  if (!tracks_[id]) return std::nullopt;
  const Track& track = *tracks_[id];
  const double elapsed = static_cast<double>(moment.to - moment.from) * moment.fraction;
  const Tick tick = moment.from + static_cast<std::int64_t>(std::floor(elapsed));

  Tick before = tick;
  while (track.find(before.count) == nullptr && tick - before < SnapshotLimits::kBaselineAge) before = before - 1;
  const EntityState* from = find(before, id);
  if (from == nullptr) return std::nullopt;

  Tick after = tick + 1;
  while (after <= newest_ && track.find(after.count) == nullptr) ++after;
  if (after > newest_) return Bracket{from, from};
  const EntityState* to = find(after, id);
  // It is hidden or dead by then, so it stays only for the rest of its last tick.
  if (to == nullptr) return before == tick ? std::optional(Bracket{from, from}) : std::nullopt;
  const double since = static_cast<double>(moment.from - before) + elapsed;
  return Bracket{from, to, static_cast<float>(since / static_cast<double>(after - before))};
}

}  // namespace sightline
