package cdp

import (
	"bufio"
	"errors"
	"io"
)

// pipe is the transport of --remote-debugging-pipe: messages that end in NUL.
type pipe struct {
	in     io.Closer
	out    io.WriteCloser
	reader *bufio.Reader
}

func newPipe(in io.ReadCloser, out io.WriteCloser) *pipe {
	return &pipe{in: in, out: out, reader: bufio.NewReaderSize(in, 64<<10)}
}

func (p *pipe) read() ([]byte, error) {
	var message []byte
	for len(message) <= maxFrame {
		part, err := p.reader.ReadSlice(0)
		message = append(message, part...)
		if err == nil {
			return message[:len(message)-1], nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
	}
	return nil, errors.New("the browser sent a message that is too large")
}

func (p *pipe) write(message []byte) error {
	_, err := p.out.Write(append(message, 0))
	return err
}

func (p *pipe) Close() error { return errors.Join(p.out.Close(), p.in.Close()) }
