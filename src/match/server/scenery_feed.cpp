#include "match/server/scenery_feed.h"

#include "geometry/box_distance.h"

namespace sightline {
namespace {

bool is_before(std::uint32_t revision, std::uint32_t other) { return static_cast<std::int32_t>(revision - other) < 0; }

}  // namespace

void SceneryFeed::write(BitWriter& out, std::int64_t sequence, const Scenery::Data& scenery, Vec3 near) {
  const std::span<const Installed> slots = scenery.slots();
  owed_.clear();
  if (complete_at_ != scenery.revision()) {
    acknowledged_.resize(slots.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      if (acknowledged_[slot] != slots[slot].revision)
        owed_.emplace_back(distance_between(slots[slot].extent, {near, near}), static_cast<std::uint16_t>(slot));
    }
    std::sort(owed_.begin(), owed_.end());
    if (owed_.empty()) complete_at_ = scenery.revision();
  }

  behind_ = false;
  if (!owed_.empty()) {
    if (!sent_) sent_ = std::make_unique<Ring<Sent, 256>>();
    Sent& sent = sent_->claim(sequence);
    const std::int64_t floor = out.bits_left() - kMaxSceneryBits;
    for (sent.count = 0; sent.count < std::min(owed_.size(), kMaxSceneryChanges); ++sent.count) {
      const std::uint16_t slot = owed_[sent.count].second;
      const BitWriter mark = out;
      write_scenery_change(out, scenery, slot, is_before(acknowledged_[slot], slots[slot].defined));
      if (out.bits_left() < floor) {
        out = mark;
        break;
      }
      sent.slots[sent.count] = slot;
      sent.revisions[sent.count] = slots[slot].revision;
    }
    behind_ = sent.count < owed_.size();
  }
  out.put_flag(false);
}

void SceneryFeed::acknowledge(std::int64_t sequence) {
  const Sent* sent = sent_ ? sent_->find(sequence) : nullptr;
  for (std::size_t i = 0; sent != nullptr && i < sent->count; ++i) {
    std::uint32_t& known = acknowledged_[sent->slots[i]];
    if (is_before(known, sent->revisions[i])) known = sent->revisions[i];
  }
}

}  // namespace sightline
