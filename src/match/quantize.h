// Between the match's own types and the rows of integers that replication sends.
#pragma once

#include <optional>

#include "replication/snapshot_format.h"
#include "sightline/client.h"

namespace sightline {

/// A player is two entities, for odd and even lives, so that seeing one life tells nothing of the next.
constexpr std::size_t kEntitiesPerPlayer = 2;
constexpr EntityId entity_of(PlayerId player, std::uint32_t life) {
  return static_cast<EntityId>(index_of(player) * kEntitiesPerPlayer + life % kEntitiesPerPlayer);
}
constexpr PlayerId player_of(EntityId entity) { return player_at(entity / kEntitiesPerPlayer); }

/// Positions to 1/256 m, aim to 1/4096 of a turn and facing to 1/256.
EntityState to_entity_state(const Character& character, Aim aim);
Pose to_pose(const EntityState& state);
Box body_of(const EntityState& state, float width);
DrawnPlayer draw_between(EntityId entity, const EntityState& from, const EntityState& to, float fraction);

/// What a snapshot tells a client of itself.
struct OwnerReport {
  /// Exact. Nothing while dead.
  std::optional<Character> character;
  /// How many ticks before the snapshot's is the last command that was run.
  std::int32_t lag = 0;
  /// How many ticks after the snapshot's is the newest command that had arrived. Nothing until one has.
  std::optional<std::int32_t> queue;
  /// Whether sight has allowed for the camera to trail a correction.
  bool may_fade = false;
};

OwnerState to_owner_state(const OwnerReport& report);
OwnerReport to_owner_report(const OwnerState& state);

}  // namespace sightline
