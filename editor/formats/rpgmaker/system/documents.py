"""System.json, without the lists that the database reads."""

from editor.formats.rpgmaker.documents import AudioData, MakerData


class TermsData(MakerData):
    basic: list[str | None] = []
    commands: list[str | None] = []
    params: list[str | None] = []
    messages: dict[str, str | None] = {}


class VehicleData(MakerData):
    bgm: AudioData | None = None
    character_name: str | None = ""
    character_index: int = 0
    start_map_id: int = 0
    start_x: int = 0
    start_y: int = 0


class VehiclesData(MakerData):
    boat: VehicleData | None = None
    ship: VehicleData | None = None
    airship: VehicleData | None = None


class AttackMotionData(MakerData):
    type: int = 0


class SystemData(MakerData):
    game_title: str | None = ""
    locale: str | None = ""
    currency_unit: str | None = None
    terms: TermsData = TermsData.model_construct()
    menu_commands: list[bool | None] | None = None

    title1_name: str | None = ""
    title2_name: str | None = ""
    opt_draw_title: bool | None = True
    window_tone: list[float] = []
    attack_motions: list[AttackMotionData | None] = []

    sounds: list[AudioData | None] = []
    title_bgm: AudioData | None = None
    battle_bgm: AudioData | None = None
    victory_me: AudioData | None = None
    defeat_me: AudioData | None = None
    gameover_me: AudioData | None = None

    party_members: list[int | None] = []
    start_map_id: int = 0
    start_x: int = 0
    start_y: int = 0
    opt_followers: bool | None = False
    opt_transparent: bool | None = False
    opt_autosave: bool | None = False
