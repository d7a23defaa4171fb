#include "pricing/import/text_source.h"

#include "core/base/text.h"
#include "pricing/import/refusal.h"

#include <QFile>
#include <QStringDecoder>
#include <zlib.h>

namespace stoker {
namespace {

constexpr std::size_t pieceSize = std::size_t{256} * 1024;
/// Bounds what is read whole. A table of every price is a hundredth of this.
constexpr std::size_t largestWholeText = 100'000'000;

class FileBytes final : public TextSource {
public:
    FileBytes(const std::string& path, Progress progress)
        : file_(QString::fromStdString(path)), progress_(std::move(progress)) {
        if (!file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
            fail();
        }
    }

private:
    [[noreturn]] void fail() const {
        throw Refusal({Error::Kind::Io, "",
                       "The file cannot be read: " + file_.errorString().toStdString() + ".",
                       "Check its name and permissions."});
    }

    std::string_view produce() override {
        const qint64 count = file_.read(buffer_.data(), pieceSize);
        if (count < 0) {
            fail();
        }
        done_ += count;
        if (progress_ && !progress_(done_, file_.size())) {
            throw Refusal({Error::Kind::Io, "", "Cancelled.", "Nothing has changed."});
        }
        return {buffer_.data(), static_cast<std::size_t>(count)};
    }

    QFile file_;
    Progress progress_;
    std::string buffer_ = std::string(pieceSize, '\0');
    qint64 done_ = 0;
};

class GunzippedBytes final : public TextSource {
public:
    explicit GunzippedBytes(std::unique_ptr<TextSource> packed) : packed_(std::move(packed)) {
        constexpr int gzipWrapper = 16;
        inflateInit2(&stream_, MAX_WBITS + gzipWrapper);
    }
    ~GunzippedBytes() override { inflateEnd(&stream_); }

private:
    std::string_view produce() override {
        stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
        stream_.avail_out = pieceSize;
        while (stream_.avail_out > 0) {
            if (stream_.avail_in == 0) {
                const std::string_view piece = packed_->nextPiece();
                stream_.next_in = reinterpret_cast<const Bytef*>(piece.data());
                stream_.avail_in = static_cast<uInt>(piece.size());
            }
            if (memberEnded_ && stream_.avail_in == 0) {
                break;
            }
            // A gzip file may be several members, one after another.
            if (memberEnded_) {
                inflateReset(&stream_);
            }
            const int status = inflate(&stream_, Z_NO_FLUSH);
            memberEnded_ = status == Z_STREAM_END;
            if (status != Z_OK && !memberEnded_) {
                refuse("byte " + std::to_string(stream_.total_in),
                       status == Z_BUF_ERROR ? "The gzip file is cut short." : "The gzip file is damaged.",
                       "Download or copy it again.");
            }
        }
        return {buffer_.data(), pieceSize - stream_.avail_out};
    }

    std::unique_ptr<TextSource> packed_;
    z_stream stream_{};
    bool memberEnded_ = false;
    std::string buffer_ = std::string(pieceSize, '\0');
};

/// By the byte-order mark, or by the zero half of a first letter.
QStringConverter::Encoding encodingOf(std::string_view start) {
    if (const auto marked = QStringConverter::encodingForData(QByteArrayView(start))) {
        return *marked;
    }
    if (start.size() > 1 && (start[0] == '\0') != (start[1] == '\0')) {
        return start[0] == '\0' ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    }
    return QStringConverter::Utf8;
}

class DecodedText final : public TextSource {
public:
    explicit DecodedText(std::unique_ptr<TextSource> bytes) : bytes_(std::move(bytes)) {
        if (const auto encoding = encodingOf(bytes_->peek()); encoding != QStringConverter::Utf8) {
            decoder_ = QStringDecoder(encoding);
        }
    }

private:
    std::string_view produce() override {
        std::string_view piece = bytes_->nextPiece();
        if (decoder_.isValid()) {
            buffer_ = QString(decoder_.decode(QByteArrayView(piece))).toStdString();
            piece = buffer_;
        }
        constexpr std::string_view mark = "\xEF\xBB\xBF";
        if (std::exchange(atStart_, false) && piece.starts_with(mark)) {
            piece.remove_prefix(mark.size());
        }
        return piece;
    }

    std::unique_ptr<TextSource> bytes_;
    QStringDecoder decoder_;
    std::string buffer_;
    bool atStart_ = true;
};

} // namespace

std::string TextSource::rest() {
    std::string text;
    for (std::string_view piece = nextPiece(); !piece.empty(); piece = nextPiece()) {
        text += piece;
        if (text.size() > largestWholeText) {
            refuse("", "The file is over 100 MB and is not an AWS Price List file.",
                   "Check that it is the right one.");
        }
    }
    return text;
}

std::unique_ptr<TextSource> openText(const std::string& path, Progress progress) {
    std::unique_ptr<TextSource> bytes = std::make_unique<FileBytes>(path, std::move(progress));
    if (bytes->peek().starts_with("\x1F\x8B")) {
        bytes = std::make_unique<GunzippedBytes>(std::move(bytes));
    }
    return std::make_unique<DecodedText>(std::move(bytes));
}

std::string asUtf8(std::string text) {
    if (validUtf8Length(text) == text.size()) {
        return text;
    }
    // Windows-1252 is Latin-1 but for these 32 characters.
    constexpr QStringView from0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    QString decoded = QString::fromLatin1(QByteArrayView(text));
    for (QChar& letter : decoded) {
        if (const int offset = letter.unicode() - 0x80; offset >= 0 && offset < from0x80.size()) {
            letter = from0x80.at(offset);
        }
    }
    return decoded.toStdString();
}

} // namespace stoker
