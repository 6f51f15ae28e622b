#include "match/server/client_lead.h"

namespace sightline {

void ClientLead::observe(const CommandPacket& packet, Tick now) {
  // Only a packet that reports a new snapshot measures the link. The others measure loss, which is allowed for apart.
  if (packet.newest_snapshot > now || (newest_snapshot_ && packet.newest_snapshot <= *newest_snapshot_)) return;
  newest_snapshot_ = packet.newest_snapshot;
  trail_ = std::clamp(packet.trail, 1, limits_.trail);
  if (!packet.synchronized) return;
  leads_.add(static_cast<int>(std::max<std::int64_t>(packet.newest_command - packet.newest_snapshot, 0)));
}

int ClientLead::ticks() const {
  // A few samples may all have been lucky.
  constexpr std::size_t kTrustedSamples = 8;
  // For delay beyond the worst lately seen, and for the client's clock being nudged since it was measured.
  constexpr int kMargin = 1;
  if (leads_.size() < kTrustedSamples) return limits_.horizon;
  return leads_.quantile(1) + kMargin + limits_.lost_snapshots;
}

Moment ClientLead::clamp_view(const Moment& claimed, Tick command, Tick now) const {
  // The shot was aimed in the frame before the command was made.
  const Tick earliest = std::max(command - 1 - ticks() - trail_, now - limits_.rewind);
  const Tick latest = now - 1;
  if (claimed.to > latest) return {latest, latest};
  if (claimed.ticks() < static_cast<double>(earliest.count)) return {earliest, earliest};
  return claimed;
}

}  // namespace sightline
