import { Module } from '@nestjs/common';
import { DraftsService } from './drafts.service';
import { FormAccessService } from './form-access.service';
import { FormFilesService } from './form-files.service';
import { FormVersions } from './form-versions';
import { FormsService } from './forms.service';
import { FormImages } from './images/form-images';
import { Slugs } from './slugs';
import { VersionHistory } from './version-history';

const services = [
  DraftsService,
  FormAccessService,
  FormFilesService,
  FormImages,
  FormsService,
  FormVersions,
  Slugs,
  VersionHistory,
];

@Module({ providers: services, exports: services })
export class FormsModule {}
