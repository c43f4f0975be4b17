package lines

import "io"

// Of reads the lines of a stream that a caller gives. If the stream has a name, as a file does, errors give it,
// and it says how the stream is compressed. A Reader is returned as it is.
func Of(stream io.Reader) (*Reader, error) {
	if r, ok := stream.(*Reader); ok {
		return r, nil
	}
	name := "input"
	if named, ok := stream.(interface{ Name() string }); ok {
		name = named.Name()
	}
	content, err := Decompress(name, stream)
	if err != nil {
		return nil, err
	}
	return New(name, content), nil
}

// Read gives the text in UTF-8, so that a Reader can be passed as a stream. Do not mix it with reading lines.
func (r *Reader) Read(p []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	return r.text.Read(p)
}
