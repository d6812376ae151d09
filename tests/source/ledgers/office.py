"""LibreOffice in a user's hands. It runs under the system's Python, which has LibreOffice's `uno`."""

import subprocess
import time
import uuid
from contextlib import contextmanager

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        try:
            remote = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return remote.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", remote)
        except NoConnectException:
            time.sleep(0.2)
    raise TimeoutError("LibreOffice did not start")


@contextmanager
def desktop_of(soffice, folder):
    pipe, profile = f"playaid{uuid.uuid4().hex}", (folder / "profile").as_uri()
    office = subprocess.Popen(
        [soffice, f"-env:UserInstallation={profile}", "--headless", f"--accept=pipe,name={pipe};urp"]
    )
    desktop = connect(pipe)
    try:
        yield desktop
    finally:
        desktop.terminate()
        office.wait(60)


@contextmanager
def saved_as(desktop, ledger, copy):
    book = desktop.loadComponentFromURL(ledger.as_uri(), "_blank", 0, (PropertyValue(Name="Hidden", Value=True),))
    for sheet in book.Sheets:
        sheet.unprotect("")
    yield book
    kind = "calc8" if copy.suffix == ".ods" else "Calc MS Excel 2007 XML"
    book.storeToURL(copy.as_uri(), (PropertyValue(Name="FilterName", Value=kind),))
    book.close(True)
