#pragma once

#include <QTcpServer>
#include <QTcpSocket>

namespace stoker::test {

/// An HTTP server on 127.0.0.1 that gives its answers in order, and after the last stays silent.
class LoopbackServer {
public:
    explicit LoopbackServer(QByteArrayList answers) : answers_(std::move(answers)) {
        server_.listen(QHostAddress::LocalHost);
        QObject::connect(&server_, &QTcpServer::newConnection, [this] {
            QTcpSocket* socket = server_.nextPendingConnection();
            QObject::connect(socket, &QTcpSocket::readyRead, [this, socket] { serve(*socket); });
        });
    }

    static QByteArray answer(int status, const QByteArray& body) {
        return "HTTP/1.1 " + QByteArray::number(status) +
               " Status\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) +
               "\r\n\r\n" + body;
    }
    [[nodiscard]] std::string address() const {
        return "http://127.0.0.1:" + std::to_string(server_.serverPort());
    }
    [[nodiscard]] QByteArrayList targets() const { return targets_; }

private:
    void serve(QTcpSocket& socket) {
        if (!socket.peek(socket.bytesAvailable()).endsWith("\r\n\r\n")) {
            return;
        }
        targets_ << socket.readAll().split(' ').value(1);
        if (!answers_.isEmpty()) {
            socket.write(answers_.takeFirst());
            socket.disconnectFromHost();
        }
    }

    QByteArrayList answers_;
    QByteArrayList targets_;
    QTcpServer server_;
};

} // namespace stoker::test
