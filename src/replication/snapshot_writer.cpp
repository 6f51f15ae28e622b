#include "replication/snapshot_writer.h"

namespace sightline {
namespace {

// For the flag that ends the entities, and the first id that the part does not speak for.
constexpr int kEndingBits = 2 + 2 * 16 + 1;

}  // namespace

void SnapshotWriter::begin(Tick tick, const OwnerState& owner, std::span<const EntityId> visible, int trail) {
  tick_ = tick;
  trail_ = trail;
  visible_.reserve(runs_.size());
  visible_.assign(visible.begin(), visible.end());
  written_ = 0;
  unwritten_from_ = 0;
  owner_written_ = false;
  owner_states_.claim(tick.count) = owner;
}

void SnapshotWriter::write_part(BitWriter& out, std::int64_t sequence, const EntityHistory& history) {
  Part& part = parts_.claim(sequence) = {tick_, !owner_written_, *unwritten_from_};
  out.put(static_cast<std::uint64_t>(tick_.count), 16);
  out.put(static_cast<std::uint64_t>(trail_), SnapshotLimits::kTrailBits);
  if (out.put_flag(part.has_owner)) {
    write_owner(out);
  } else {
    out.put_small(part.begin);
  }
  owner_written_ = true;

  EntityId next_id = part.begin;
  std::int64_t last_age = 0;
  for (; written_ < visible_.size(); ++written_) {
    const EntityId id = visible_[written_];
    const BitWriter mark = out;
    out.put_flag(true);
    out.put_small(id - next_id, 2);
    write_entity(out, id, history, last_age);
    if (out.bits_left() < kEndingBits) {
      out = mark;
      break;
    }
    next_id = id + 1;
  }
  out.put_flag(false);

  const bool more = out.put_flag(written_ < visible_.size());
  part.end = more ? visible_[written_] : static_cast<EntityId>(runs_.size());
  if (more) out.put_small(part.end);
  unwritten_from_ = more ? std::optional(part.end) : std::nullopt;
}

void SnapshotWriter::write_owner(BitWriter& out) const {
  const bool has_baseline = owner_acknowledged_ && tick_ - *owner_acknowledged_ <= SnapshotLimits::kBaselineAge;
  out.put_small(has_baseline ? static_cast<std::uint32_t>(tick_ - *owner_acknowledged_) : 0, 3);
  write_fields(out, *owner_states_.find(tick_.count),
               has_baseline ? *owner_states_.find(owner_acknowledged_->count) : OwnerState{}, kOwnerOrders);
}

// May be repeated for the same entity in the next part, if it did not fit.
void SnapshotWriter::write_entity(BitWriter& out, EntityId id, const EntityHistory& history, std::int64_t& last_age) {
  Run& run = runs_[id];
  const EntityState* current = history.find(tick_, id);
  if (current == nullptr || !run.last || *run.last < tick_ - 1) run = {tick_};
  if (current != nullptr) run.last = tick_;

  const std::int64_t age = run.acknowledged ? tick_ - *run.acknowledged : 0;
  if (out.put_flag(current != nullptr && age > 0 && age <= SnapshotLimits::kBaselineAge)) {
    if (out.put_flag(age != last_age)) out.put_small(static_cast<std::uint32_t>(age), 3);
    last_age = age;
    return write_fields(out, *current, *history.find(*run.acknowledged, id), kEntityOrders);
  }

  // The client draws others in the past, so it needs the recent past of an entity to show it at once.
  EntityState base{};
  for (int back = 0; back <= trail_; ++back) {
    const EntityState* state = history.find(tick_ - back, id);
    if (!out.put_flag(state != nullptr)) continue;
    write_fields(out, *state, base, kEntityOrders);
    base = *state;
  }
}

void SnapshotWriter::acknowledge(std::int64_t sequence) {
  const Part* part = parts_.find(sequence);
  if (part == nullptr) return;
  if (part->has_owner) owner_acknowledged_ = std::max(owner_acknowledged_.value_or(part->tick), part->tick);
  for (const EntityId id : visible_) {
    Run& run = runs_[id];
    // A run is unbroken, so any part from within it that spoke for this id held the entity.
    if (id < part->begin || id >= part->end || !run.last || part->tick < run.first) continue;
    run.acknowledged = std::max(run.acknowledged.value_or(part->tick), part->tick);
  }
}

}  // namespace sightline
