#include "sightline/udp.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <charconv>

#include "transport/endpoint.h"

namespace sightline {
namespace {

namespace asio = boost::asio;
using Udp = asio::ip::udp;

// Room for a burst of ticks' worth of datagrams. The system may grant less.
constexpr int kSocketBufferBytes = 4 << 20;

}  // namespace

Result<Address> parse_address(std::string_view text) {
  const Error refusal{"'" + std::string(text) + "' is not an address and port, such as 127.0.0.1:27100 or [::1]:27100"};
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return refusal;
  std::string_view host = text.substr(0, colon);
  if (host == "localhost") host = "127.0.0.1";
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);

  std::uint16_t port = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data() + colon + 1, end, port);
  boost::system::error_code error;
  const asio::ip::address ip = asio::ip::make_address(std::string(host), error);
  if (error || parsed.ec != std::errc{} || parsed.ptr != end || ip.is_v6() != bracketed) return refusal;
  return to_address(Udp::endpoint(ip, port));
}

std::string to_string(const Address& address) {
  const std::string host = to_endpoint<Udp>(address).address().to_string();
  return (address.is_ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(address.port);
}

struct UdpSocket::State {
  asio::io_context context;
  Udp::socket socket{context};
  Address address;
  // One byte more than is allowed, so that a longer datagram is not mistaken for a whole one.
  std::array<std::uint8_t, kMaxDatagram + 1> buffer{};
};

Result<std::unique_ptr<UdpSocket>> UdpSocket::open(const Address& address) {
  try {
    auto state = std::make_unique<State>();
    const Udp::endpoint endpoint = to_endpoint<Udp>(address);
    state->socket.open(endpoint.protocol());
    state->socket.bind(endpoint);
    state->socket.non_blocking(true);
    boost::system::error_code ignored;
    state->socket.set_option(Udp::socket::receive_buffer_size(kSocketBufferBytes), ignored);
    state->socket.set_option(Udp::socket::send_buffer_size(kSocketBufferBytes), ignored);
    state->address = to_address(state->socket.local_endpoint());
    return std::unique_ptr<UdpSocket>(new UdpSocket(std::move(state)));
  } catch (const boost::system::system_error& error) {
    return Error{"cannot open UDP " + to_string(address) + ": " + error.code().message()};
  }
}

UdpSocket::UdpSocket(std::unique_ptr<State> state) : state_(std::move(state)) {}
UdpSocket::~UdpSocket() = default;

Address UdpSocket::address() const { return state_->address; }

void UdpSocket::send(const Address& to, Bytes datagram) {
  boost::system::error_code lost;
  state_->socket.send_to(asio::buffer(datagram.data(), datagram.size()), to_endpoint<Udp>(to), 0, lost);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() {
  Udp::endpoint from;
  boost::system::error_code error;
  const std::size_t size = state_->socket.receive_from(asio::buffer(state_->buffer), from, 0, error);
  if (error) return std::nullopt;
  return Datagram{to_address(from), Bytes(state_->buffer).first(size)};
}

}  // namespace sightline
