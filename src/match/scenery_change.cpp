#include "match/scenery_change.h"

#include "geometry/fixture_codec.h"

namespace sightline {
namespace {

// A tick is 48 bits, and zero is in the middle of their range.
constexpr std::int64_t kTickBias = std::int64_t{1} << 47;

void put_tick(BitWriter& out, Tick tick) {
  const auto bits = static_cast<std::uint64_t>(std::clamp(tick.count, -kTickBias, kTickBias - 1) + kTickBias);
  out.put(bits, 24);
  out.put(bits >> 24U, 24);
}

Tick get_tick(BitReader& in) {
  const std::int64_t low = in.get(24);
  return {low + (std::int64_t{in.get(24)} << 24U) - kTickBias};
}

// Most of a fixture's bytes are zero.
void put_fixture(BitWriter& out, Bytes bytes) {
  for (const std::uint8_t byte : bytes) {
    if (out.put_flag(byte != 0)) out.put(byte, 8);
  }
}

Fixture get_fixture(BitReader& in) {
  std::array<std::uint8_t, kFixtureBytes> bytes{};
  for (std::uint8_t& byte : bytes) byte = in.get_flag() ? static_cast<std::uint8_t>(in.get(8)) : 0;
  ByteReader reader(bytes);
  return read_fixture(reader);
}

void put_plans(BitWriter& out, const Timeline& timeline) {
  if (out.put_flag(timeline.until.has_value())) put_tick(out, *timeline.until);
  out.put_small(static_cast<std::uint32_t>(timeline.first_progress));
  out.put_small(static_cast<std::uint32_t>(timeline.cue_count), 1);
  for (std::size_t i = 0; i < timeline.cue_count; ++i) {
    const std::int64_t later = i > 0 ? timeline.cues[i].tick - timeline.cues[i - 1].tick : -1;
    if (out.put_flag(later >= 0 && later < (1 << 30))) {
      out.put_small(static_cast<std::uint32_t>(later), 6);
    } else {
      put_tick(out, timeline.cues[i].tick);
    }
    out.put_flag(timeline.cues[i].open);
  }
}

void get_plans(BitReader& in, Timeline& timeline) {
  if (in.get_flag()) timeline.until = get_tick(in);
  timeline.first_progress = static_cast<std::int32_t>(in.get_small());
  timeline.cue_count = in.get_small(1);
  if (timeline.cue_count > Timeline::kMaxCues) timeline.cue_count = in.fail();
  Tick tick;
  for (std::size_t i = 0; i < timeline.cue_count; ++i) {
    tick = in.get_flag() ? tick + in.get_small(6) : get_tick(in);
    timeline.cues[i] = {tick, in.get_flag()};
  }
}

}  // namespace

void write_scenery_change(BitWriter& out, const Scenery::Data& scenery, std::size_t slot, bool whole) {
  const Installed& changed = scenery.slots()[slot];
  out.put_flag(true);
  out.put_small(static_cast<std::uint32_t>(slot), 4);
  out.put_small(changed.revision, 4);
  const bool is_secret = changed.is_added && changed.fixture.kind >= Fixture::Kind::kKillVolume;
  if (out.put_flag(whole || is_secret)) {
    if (!out.put_flag(!is_secret)) return;
    out.put_small(changed.generation);
    put_fixture(out, changed.encoded);
    put_tick(out, changed.timeline.from);
  }
  put_plans(out, changed.timeline);
}

void SceneryChanges::read(BitReader& in, const Scenery::Data& scenery) {
  changes_.clear();
  while (in.get_flag()) {
    Change& change = changes_.emplace_back(Change{in.get_small(4), in.get_small(4), in.get_flag()});
    const bool is_added =
        change.slot >= scenery.level_slots() && change.slot < scenery.level_slots() + Scenery::kMaxAdded;
    if (change.whole ? !is_added : change.slot >= scenery.slots().size()) in.fail();
    if (change.whole) {
      if (!in.get_flag()) continue;
      change.generation = static_cast<std::uint16_t>(in.get_small());
      change.fixture = get_fixture(in);
      change.timeline.from = get_tick(in);
      if (check_fixture(*change.fixture, scenery.world().level())) in.fail();
    }
    get_plans(in, change.timeline);
  }
}

void SceneryChanges::apply(Scenery::Data& scenery) const {
  for (const Change& change : changes_) {
    const bool is_known = change.slot < scenery.slots().size();
    if (is_known && static_cast<std::int32_t>(change.revision - scenery.slots()[change.slot].revision) <= 0) continue;
    Timeline timeline = change.timeline;
    if (change.whole) {
      scenery.put(change.slot, change.fixture ? &*change.fixture : nullptr, change.generation);
    } else if (is_known) {
      timeline.from = scenery.slots()[change.slot].timeline.from;
    }
    scenery.set_timeline(change.slot, timeline, change.revision);
  }
}

}  // namespace sightline
