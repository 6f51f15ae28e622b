#include <sodium.h>

#include <algorithm>
#include <map>

#include "geometry/byte_io.h"
#include "transport/challenger.h"

namespace sightline {
namespace {

// Only a valid token adds to either table, so these bound what a generous back end can cost us.
constexpr std::size_t kPendingPerSeat = 4;
constexpr std::size_t kMaxRememberedTokens = 1 << 16;

struct Peer {
  Address address;
  PrivateToken token;
  PacketOpener opener;
  Seconds last_received{0};
  Seconds last_sent{0};
  std::uint64_t sequence = 0;
  // Until then the client may not know that it is connected.
  bool confirmed = false;
};

struct TokenUse {
  Address address;
  Seconds expires{0};
  // A second connection would restart the sequence numbers under the same keys, and so repeat nonces.
  bool spent = false;
};

}  // namespace

class TransportServer::State {
 public:
  State(const Credentials& credentials, const Address& address, std::size_t max_clients, DatagramSink& sink)
      : credentials_(credentials), address_(address), sink_(sink), seats_(max_clients) {}

 private:
  friend class TransportServer;

  Peer* peer(PlayerId player) const {
    return index_of(player) < seats_.size() ? seats_[index_of(player)].get() : nullptr;
  }

  bool is_connected(std::uint64_t client_id) const {
    return std::any_of(seats_.begin(), seats_.end(),
                       [&](const auto& peer) { return peer && peer->token.client_id == client_id; });
  }

  void send(Peer& peer, PacketType type, Bytes body, Seconds now) {
    peer.last_sent = now;
    sink_.send(peer.address, seal_packet(type, peer.sequence++, body, peer.token.session.server_to_client,
                                         credentials_.protocol_id, outgoing_));
  }

  void send_unconnected(const Address& to, const PrivateToken& token, PacketType type, Bytes body) {
    sink_.send(to, seal_packet(type, unconnected_sequence_++, body, token.session.server_to_client,
                               credentials_.protocol_id, outgoing_));
  }

  void send_keep_alive(PlayerId player, Seconds now) {
    keep_alive_.clear();
    ByteWriter out(keep_alive_);
    out.put(static_cast<std::uint32_t>(index_of(player)));
    out.put(static_cast<std::uint32_t>(seats_.size()));
    send(*peer(player), PacketType::kKeepAlive, keep_alive_, now);
  }

  void vacate(PlayerId player) {
    seat_at_.erase(peer(player)->address);
    seats_[index_of(player)].reset();
  }

  void take_request(const Address& from, Bytes datagram, Seconds now);
  std::optional<TransportEvent> take_response(const Address& from, Bytes datagram, Seconds now);
  std::optional<TransportEvent> take_from_connected(PlayerId player, Bytes datagram, Seconds now);
  void forget_expired(Seconds now);

  Credentials credentials_;
  Address address_;
  DatagramSink& sink_;
  Challenger challenger_;
  std::vector<std::unique_ptr<Peer>> seats_;
  std::map<Address, PlayerId> seat_at_;
  std::map<Address, std::unique_ptr<Peer>> pending_;
  std::map<PrivateToken::Mac, TokenUse> token_uses_;
  // Challenges and denials share a key with the connection that may follow, so they are numbered out of its way.
  std::uint64_t unconnected_sequence_ = std::uint64_t{1} << 63;
  Seconds last_tidied_{0};
  std::vector<PlayerId> timed_out_;
  std::vector<std::uint8_t> keep_alive_;
  PacketBuffer incoming_{};
  PacketBuffer outgoing_{};
};

void TransportServer::State::take_request(const Address& from, Bytes datagram, Seconds now) {
  const std::optional<PrivateToken> token = PrivateToken::from_request(datagram, credentials_, now);
  if (!token) return;
  const std::vector<Address>& servers = token->session.servers;
  if (std::find(servers.begin(), servers.end(), address_) == servers.end() || is_connected(token->client_id)) return;

  if (token_uses_.size() >= kMaxRememberedTokens && !token_uses_.contains(token->mac)) return;
  const TokenUse& use = token_uses_.try_emplace(token->mac, TokenUse{from, token->expires}).first->second;
  if (use.address != from || use.spent) return;
  if (seat_at_.size() == seats_.size()) return send_unconnected(from, *token, PacketType::kDenied, {});

  if (pending_.size() >= kPendingPerSeat * seats_.size() && !pending_.contains(from)) return;
  pending_[from] = std::make_unique<Peer>(
      Peer{from, *token, PacketOpener(token->session.client_to_server, credentials_.protocol_id), now});
  send_unconnected(from, *token, PacketType::kChallenge, challenger_.challenge(token->client_id, token->user_data));
}

std::optional<TransportEvent> TransportServer::State::take_response(const Address& from, Bytes datagram, Seconds now) {
  const auto pending = pending_.find(from);
  if (pending == pending_.end()) return std::nullopt;
  const PrivateToken& token = pending->second->token;
  const std::optional<PacketOpener::Packet> packet = pending->second->opener.open(datagram, incoming_);
  if (!packet || challenger_.verify(packet->body) != token.client_id || is_connected(token.client_id)) {
    return std::nullopt;
  }
  const auto seat = std::find(seats_.begin(), seats_.end(), nullptr);
  if (seat == seats_.end()) {
    send_unconnected(from, token, PacketType::kDenied, {});
    return std::nullopt;
  }

  const PlayerId player = player_at(static_cast<std::size_t>(seat - seats_.begin()));
  token_uses_[token.mac] = {from, token.expires, true};
  *seat = std::move(pending->second);
  pending_.erase(pending);
  seat_at_[from] = player;
  (*seat)->last_received = now;
  send_keep_alive(player, now);
  return TransportEvent{TransportEvent::Kind::kConnected, player, (*seat)->token.user_data};
}

std::optional<TransportEvent> TransportServer::State::take_from_connected(PlayerId player, Bytes datagram,
                                                                          Seconds now) {
  Peer& sender = *peer(player);
  const std::optional<PacketOpener::Packet> packet = sender.opener.open(datagram, incoming_);
  if (!packet) return std::nullopt;
  if (packet->type == PacketType::kDisconnect) {
    vacate(player);
    return TransportEvent{TransportEvent::Kind::kDisconnected, player};
  }
  sender.last_received = now;
  sender.confirmed = true;
  if (packet->type != PacketType::kPayload) return std::nullopt;
  return TransportEvent{TransportEvent::Kind::kPayload, player, packet->body};
}

void TransportServer::State::forget_expired(Seconds now) {
  if (now - last_tidied_ < Seconds{1}) return;
  last_tidied_ = now;
  std::erase_if(token_uses_, [&](const auto& entry) { return entry.second.expires <= now; });
  std::erase_if(pending_, [&](const auto& entry) {
    const Peer& peer = *entry.second;
    return peer.token.expires <= now || peer.token.session.has_timed_out(now - peer.last_received);
  });
}

Result<TransportServer> TransportServer::create(const Credentials& credentials, const Address& address,
                                                std::size_t max_clients, DatagramSink& sink) {
  if (sodium_init() < 0) return Error{"libsodium could not start"};
  if (max_clients < 1 || max_clients > 0xFFFF) return Error{"a server takes from 1 to 65535 clients"};
  return TransportServer(std::make_unique<State>(credentials, address, max_clients, sink));
}

TransportServer::TransportServer(std::unique_ptr<State> state) : state_(std::move(state)) {}
TransportServer::TransportServer(TransportServer&&) noexcept = default;
TransportServer& TransportServer::operator=(TransportServer&&) noexcept = default;
TransportServer::~TransportServer() = default;

std::optional<TransportEvent> TransportServer::receive(const Address& from, Bytes datagram, Seconds now) {
  const std::optional<PacketType> type = claimed_type(datagram);
  if (!type) return std::nullopt;
  if (const auto seat = state_->seat_at_.find(from); seat != state_->seat_at_.end()) {
    return *type >= PacketType::kKeepAlive ? state_->take_from_connected(seat->second, datagram, now) : std::nullopt;
  }
  if (*type == PacketType::kRequest) state_->take_request(from, datagram, now);
  return *type == PacketType::kResponse ? state_->take_response(from, datagram, now) : std::nullopt;
}

std::span<const PlayerId> TransportServer::update(Seconds now) {
  State& state = *state_;
  state.forget_expired(now);
  state.timed_out_.clear();
  for (std::size_t i = 0; i < state.seats_.size(); ++i) {
    const Peer* peer = state.seats_[i].get();
    if (peer == nullptr) continue;
    if (peer->token.session.has_timed_out(now - peer->last_received)) {
      state.timed_out_.push_back(player_at(i));
      state.vacate(player_at(i));
    } else if (now - peer->last_sent >= kResendInterval) {
      state.send_keep_alive(player_at(i), now);
    }
  }
  return state.timed_out_;
}

void TransportServer::send(PlayerId player, Bytes payload, Seconds now) {
  Peer* peer = state_->peer(player);
  if (peer == nullptr || payload.empty() || payload.size() > kMaxPacketBody) return;
  if (!peer->confirmed) state_->send_keep_alive(player, now);
  state_->send(*peer, PacketType::kPayload, payload, now);
}

void TransportServer::disconnect(PlayerId player, Seconds now) {
  Peer* peer = state_->peer(player);
  if (peer == nullptr) return;
  for (int i = 0; i < kDisconnectRepeats; ++i) state_->send(*peer, PacketType::kDisconnect, {}, now);
  state_->vacate(player);
}

std::optional<std::uint64_t> TransportServer::client_id(PlayerId player) const {
  const Peer* peer = state_->peer(player);
  return peer != nullptr ? std::optional(peer->token.client_id) : std::nullopt;
}

}  // namespace sightline
