"""Small Word files, written part by part."""

import io
import zipfile

from PIL import Image

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SCHEMAS = {
    "w": "wordprocessingml/2006/main",
    "m": "officeDocument/2006/math",
    "wp": "drawingml/2006/wordprocessingDrawing",
    "a": "drawingml/2006/main",
    "pic": "drawingml/2006/picture",
    "mc": "markup-compatibility/2006",
}
W = " ".join(
    [
        *(f'xmlns:{prefix}="http://schemas.openxmlformats.org/{path}"' for prefix, path in _SCHEMAS.items()),
        f'xmlns:r="{RELATIONS}" xmlns:v="urn:schemas-microsoft-com:vml"',
        'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"',
    ]
)
_STYLES = {
    "Titre": ("Title", ""),
    "Titre1": ("heading 1", ""),
    "T2": ("Titre 2", ""),
    "TM1": ("toc 1", ""),
    "Lgende": ("caption", ""),
    "Règle": ("Ma règle", '<w:basedOn w:val="T2"/>'),
    "Gras": ("Mot-clé", "<w:rPr><w:b/></w:rPr>"),
    "Chapitre": ("Chapitre", '<w:basedOn w:val="Titre1"/><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr>'),
    "Article": ("Article", '<w:basedOn w:val="T2"/><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr>'),
}
# Each level's format, label and style.
_LISTS = {
    1: [("decimal", "%1.", ""), ("bullet", "o", ""), ("lowerLetter", "%3)", "")],
    2: [("decimal", "%1", "Chapitre"), ("decimal", "%1.%2", "Article")],
}


def picture(format="PNG"):
    """Its left half is blue, and its right half red."""
    image = Image.new("RGB", (40, 30), "blue")
    image.paste("red", (20, 0, 40, 30))
    image.save(data := io.BytesIO(), format)
    return data.getvalue()


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style="", level=None, list_=1, settings=""):
    listed = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_}"/></w:numPr>' if level is not None else ""
    settings = f'<w:pStyle w:val="{style}"/>' * bool(style) + listed + settings
    return f"<w:p><w:pPr>{settings}</w:pPr>{text if text.startswith('<') else run(text)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc><w:tcPr>{settings}</w:tcPr>{body}</w:tc>" for settings, body in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def field(instruction, shown):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{its}"/></w:r>' for its in ("begin", "separate", "end"))
    halves = "".join(f"<w:r><w:instrText>{its}</w:instrText></w:r>" for its in (instruction[:3], instruction[3:]))
    return begin + halves + separate + shown + end


def bookmark(name):
    return f'<w:bookmarkStart w:id="1" w:name="{name}"/><w:bookmarkEnd w:id="1"/>'


def drawing(millimetres, anchor="", crop="", description="", id_="p"):
    kind = "anchor" if anchor else "inline"
    return (
        f'<w:r><w:drawing><wp:{kind}>{anchor}<wp:extent cx="{millimetres * 36_000}" cy="1"/>'
        f'<wp:docPr descr="{description}"/><a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip r:embed="{id_}"/>'
        f"<a:srcRect {crop}/></pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:{kind}></w:drawing></w:r>"
    )


def text_box(body):
    """Word writes each twice, the second time for its older versions."""
    content = f"<w:txbxContent>{body}</w:txbxContent>"
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:anchor><a:graphic><a:graphicData><wps:wsp>'
        f"<wps:txbx>{content}</wps:txbx></wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict><v:shape><v:textbox>{content}</v:textbox></v:shape></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def docx(body, links=(), **parts):
    """`links` gives the address of each id. List 3 is list 1, begun again at 5."""
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{id_}"><w:name w:val="{name}"/>{settings}</w:style>'
        for id_, (name, settings) in _STYLES.items()
    )
    lists = "".join(
        f'<w:abstractNum w:abstractNumId="{id_}">{"".join(map(_level, range(9), levels))}</w:abstractNum>'
        f'<w:num w:numId="{id_}"><w:abstractNumId w:val="{id_}"/></w:num>'
        for id_, levels in _LISTS.items()
    )
    again = '<w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    outside = "".join(
        f'<Relationship Id="{id_}" Target="{to}" TargetMode="External"/>' for id_, to in dict(links).items()
    )
    members = {
        "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {W}>{styles}</w:styles>",
        "word/numbering.xml": f'<w:numbering {W}>{lists}<w:num w:numId="3">{again}</w:num></w:numbering>',
        "word/_rels/document.xml.rels": '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/'
        f'relationships"><Relationship Id="p" Type="{RELATIONS}/image" Target="media/a.bmp"/>{outside}</Relationships>',
        "word/media/a.bmp": picture("BMP"),
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in (members | {f"word/{name}.xml": part for name, part in parts.items()}).items():
            archive.writestr(name, content)
    return data.getvalue()


def _level(at, level):
    settings = zip(("start", "numFmt", "lvlText", "pStyle"), (1, *level), strict=True)
    return (
        f'<w:lvl w:ilvl="{at}">' + "".join(f'<w:{name} w:val="{its}"/>' for name, its in settings if its) + "</w:lvl>"
    )
