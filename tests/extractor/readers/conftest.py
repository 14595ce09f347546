import pytest

from lasie.extractor.readers.sources import read_documents


@pytest.fixture
def read(tmp_path):
    """Save some content under a name, and return what reading it yields."""

    def save_and_read(name, content, encoding=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents([str(path)], encoding))

    return save_and_read
