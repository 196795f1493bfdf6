#include "snapshot.hpp"

#ifdef DIORAMA_WITH_ZLIB

#include <fmt/format.h>
#include <zlib.h>

#include <cstdint>
#include <memory>
#include <new>
#include <vector>

namespace diorama::sharpee {
namespace {

std::vector<Bytef> decode_base64(Json snapshot) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr unsigned kDigitBits = 6;
  constexpr unsigned kByteBits = 8;
  std::string_view text = snapshot.string();
  text = text.substr(0, text.find_last_not_of("=\r\n") + 1);
  std::vector<Bytef> bytes;
  std::uint32_t bits = 0;
  unsigned pending = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || text[i] == '\r') continue;
    const std::size_t digit = kDigits.find(text[i]);
    if (digit == std::string_view::npos) {
      snapshot.reject(fmt::format("byte {} of the world snapshot is not base64", i + 1));
    }
    bits = bits << kDigitBits | static_cast<std::uint32_t>(digit);
    pending += kDigitBits;
    if (pending < kByteBits) continue;
    pending -= kByteBits;
    bytes.push_back(static_cast<Bytef>(bits >> pending));
  }
  return bytes;
}

}  // namespace

std::string unpack_snapshot(Json snapshot, const Limits& limits) {
  constexpr int kGzipOnly = MAX_WBITS + 16;
  constexpr uInt kChunkBytes = 1U << 16U;
  std::vector<Bytef> packed = decode_base64(snapshot);
  z_stream stream{};
  if (inflateInit2(&stream, kGzipOnly) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, &inflateEnd);
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());

  std::string text;
  std::vector<Bytef> chunk(kChunkBytes);
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = chunk.data();
    stream.avail_out = kChunkBytes;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) {
      snapshot.reject(fmt::format("the world snapshot is damaged: {}",
                                  stream.msg != nullptr ? stream.msg : "it ends too soon"));
    }
    const uInt made = kChunkBytes - stream.avail_out;
    if (made > limits.unpacked_bytes - text.size()) {
      snapshot.reject(ErrorCode::limit,
                      fmt::format("the world snapshot passes the limit unpacked_bytes ({})",
                                  limits.unpacked_bytes));
    }
    text.append(chunk.begin(), chunk.begin() + static_cast<std::ptrdiff_t>(made));
  }
  if (stream.avail_in != 0) snapshot.reject("the world snapshot has more data after its end");
  return text;
}

}  // namespace diorama::sharpee

#else

std::string diorama::sharpee::unpack_snapshot(Json snapshot, const Limits& /*limits*/) {
  snapshot.reject(ErrorCode::unsupported,
                  "a save of Sharpee's engine is gzipped, and this build has no zlib; build with "
                  "DIORAMA_WITH_ZLIB");
}

#endif
