import pytest

from briefroom.models import InputError, Scope
from briefroom.workspace import Workspace


def assert_closed(workspace, path):
    for attempt in (
        lambda: workspace.read_bytes(path),
        lambda: workspace.create(path, "x", operation="", overwrite=True),
        lambda: workspace.update(path, "x", "append", operation=""),
        lambda: workspace.make_directory(path),
        lambda: workspace.listing(path),
    ):
        with pytest.raises(InputError, match=r"outside|off limits|no path has"):
            attempt()
    assert not workspace.exists(path)


@pytest.mark.parametrize("path", ["../secret.txt", "a/../../secret.txt", "..\\secret.txt", "Q:\\x.txt", "a\0b"])
def test_paths_cannot_leave(workspace, tmp_path, path):
    (tmp_path / "secret.txt").write_bytes(b"s")
    assert_closed(workspace, path)
    assert_closed(workspace, str(tmp_path / "secret.txt"))


def test_links_cannot_leave_but_may_point_inside(workspace, tmp_path):
    (tmp_path / "secret.txt").write_bytes(b"s")
    (workspace.root / "notes.md").write_bytes(b"n")
    links = {"out": tmp_path, "file.txt": tmp_path / "secret.txt", "dangling.txt": tmp_path / "new.txt"}
    for name, target in (links | {"inside.md": "notes.md", "loop": "loop", "self": "."}).items():
        (workspace.root / name).symlink_to(target)
    for path in ("out/secret.txt", "file.txt", "dangling.txt"):
        assert_closed(workspace, path)
    assert workspace.files() == ["inside.md", "notes.md"]
    assert workspace.read_bytes(str(workspace.root / "inside.md")) == b"n"


def test_the_current_folder_as_workspace_hides_settings_keys_and_the_database(new_task, configure, tmp_path):
    configure(workspace=tmp_path, prompts=tmp_path / "mine.txt", database__url=f"sqlite:///{tmp_path}/data.bin")
    closed = ["config.yaml", ".env", "prompts.yaml", "mine.txt", "server.pem", "id_rsa", ".git/config", "home/x.md"]
    for name in [*closed, "notes.md"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"")
    (tmp_path / "innocent.txt").hardlink_to(tmp_path / ".env")
    workspace = Workspace(new_task())
    for path in [*closed, "CONFIG.YAML", "config.yaml.", "config.yaml::$DATA", "HOME/x.md", "innocent.txt"]:
        assert_closed(workspace, path)
    for path in ("data.bin", "data.bin-wal"):
        assert_closed(workspace, path)
    assert workspace.files() == ["notes.md"]


def test_a_workspace_inside_the_home_folder_works(new_task, configure, tmp_path):
    configure(workspace=tmp_path / "home" / "work")
    assert Workspace(new_task()).create("a.md", "x", operation="").path == "a.md"


def test_clients_and_users_see_only_their_own(new_task):
    scopes = [Scope(), Scope(client="acme"), Scope(client="zeta"), Scope(owner="ann"), Scope(owner="Ann")]
    spaces = [Workspace(new_task(scope=scope)) for scope in [*scopes, Scope(owner="../ann", client="acme")]]
    for number, space in enumerate(spaces):
        space.create(f"{number}.md", "x", operation="same")
    assert spaces[1].root == spaces[0].root / "clients" / "acme"
    assert_closed(spaces[0], "Clients/acme/1.md")
    for number, space in enumerate(spaces):
        assert space.files() == [f"{number}.md"]
        for other in set(spaces) - {space}:
            assert_closed(space, str(other.root / other.files()[0]))
    assert [space.undo(operation="").path for space in spaces] == [f"{number}.md" for number in range(6)]


@pytest.mark.parametrize("client", ["..", "a/../b", "../x", "/etc", "."])
def test_a_client_name_cannot_be_a_path(new_task, client):
    with pytest.raises(InputError, match="client's name"):
        Workspace(new_task(scope=Scope(client=client)))


def test_any_other_name_has_a_folder_of_its_own(new_task):
    names = ["Acme Inc.", "Acme Inc", "Maersk A/S", "Maersk A:S", ".users", "CON"]
    roots = {Workspace(new_task(scope=Scope(client=name))).root for name in names}
    assert len(roots) == len(names)
    assert {root.parent.name for root in roots} == {"clients"}


def test_a_keynote_file_is_no_key(workspace):
    assert workspace.add_upload("Pitch.key", b"PK\x03\x04 slides") in workspace.files()
    assert workspace.move("Pitch.key", "Final.key", operation="").moved_to == "Final.key"
    with pytest.raises(InputError, match="off limits"):
        workspace.add_upload("server.key", b"-----BEGIN PRIVATE KEY-----")


def test_a_draft_is_not_mistaken_for_a_path(workspace):
    assert not any(map(workspace.exists, ["word " * 100, "x" * 5000, "line\nline", "\ud800"]))


@pytest.mark.parametrize(
    ("file", "setting", "remedy"),
    [("notes", "notes", "--workspace"), ("notes", "notes/sub", "--workspace"), ("clients", ".", "Rename")],
)
def test_a_file_in_the_place_of_the_workspace_is_named(configure, new_task, tmp_path, file, setting, remedy):
    (tmp_path / file).write_text("mine", encoding="utf-8")
    configure(workspace=tmp_path / setting)
    with pytest.raises(InputError, match=f"{file} is a file, not a folder.*{remedy}"):
        Workspace(new_task(scope=Scope(client="Acme")))
