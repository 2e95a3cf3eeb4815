import { Module } from '@nestjs/common';
import { FilesModule } from '@waybill/files';
import { FormsModule } from '@waybill/forms';
import { IdentityModule, IntakeModule, LaterModule } from '@waybill/submissions';
import { HostedFormController } from './hosted-form.controller';
import { ImagesController } from './images.controller';
import { LinksController } from './links.controller';
import { PlainPostController } from './plain-post.controller';
import { PostedFiles } from './posted-files';
import { PublicFormsController } from './public-forms.controller';
import { UploadsController } from './uploads.controller';

@Module({
  imports: [FilesModule, FormsModule, IdentityModule, IntakeModule, LaterModule],
  providers: [PostedFiles],
  controllers: [
    HostedFormController,
    ImagesController,
    LinksController,
    PlainPostController,
    PublicFormsController,
    UploadsController,
  ],
})
export class PublicApiModule {}
